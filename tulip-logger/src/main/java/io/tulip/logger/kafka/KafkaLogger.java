package io.tulip.logger.kafka;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.logger.Codec;
import io.tulip.logger.RowLogger;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Logs to a Kafka topic. While the producer's buffer is full, {@link #log} waits. */
public final class KafkaLogger<T> implements RowLogger<T> {
  private final Producer<String, T> producer;
  private final String topic;
  private final Function<T, @Nullable String> keys;
  private final AtomicLong lostRows = new AtomicLong();
  private final AtomicReference<@Nullable Exception> firstFailure = new AtomicReference<>();
  private volatile boolean closed;

  /** Takes over a producer that has a {@link TulipSerializer}, and gives each record a key. */
  public KafkaLogger(
      Producer<String, T> producer, String topic, Function<T, @Nullable String> keys) {
    this.producer = producer;
    this.topic = topic;
    this.keys = keys;
  }

  /** Logs records without keys, through a producer with these settings. */
  public static <T> KafkaLogger<T> open(Codec<T> codec, String topic, Map<String, ?> settings) {
    if (String.valueOf(settings.get(ProducerConfig.ACKS_CONFIG)).strip().equals("0")) {
      throw new IllegalArgumentException("with acks=0 a lost row goes unnoticed; leave acks out");
    }
    Producer<String, T> producer =
        new KafkaProducer<>(
            Map.<String, Object>copyOf(settings),
            new StringSerializer(),
            new TulipSerializer<>(codec));
    return new KafkaLogger<>(producer, topic, value -> null);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of every failure.
  public void log(T value) throws IOException {
    requireNoLoss();
    if (closed) {
      throw new IOException("cannot log to " + topic + ": the logger is closed");
    }
    try {
      producer.send(
          new ProducerRecord<>(topic, keys.apply(value), requireNonNull(value, "value")),
          (sent, failure) -> count(failure));
    } catch (SerializationException e) {
      throw e.getCause() instanceof TulipException refusal ? refusal : e;
    } catch (KafkaException e) {
      throw new IOException("cannot log to " + topic + ": " + e.getMessage(), e);
    }
    requireNoLoss();
  }

  @Override
  public void flush() throws IOException {
    if (!closed) {
      producer.flush();
    }
    requireNoLoss();
  }

  @Override
  public synchronized void close() throws IOException {
    if (!closed) {
      closed = true;
      try (producer) {
        producer.flush();
      }
    }
    requireNoLoss();
  }

  private void count(@Nullable Exception failure) {
    if (failure != null) {
      lostRows.incrementAndGet();
      firstFailure.compareAndSet(null, failure);
    }
  }

  private void requireNoLoss() throws IOException {
    Exception failure = firstFailure.get();
    if (failure != null) {
      throw new IOException(
          "%d logged row(s) may not have reached %s: %s".formatted(lostRows.get(), topic, failure),
          failure);
    }
  }
}
