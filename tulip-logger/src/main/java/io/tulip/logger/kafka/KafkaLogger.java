package io.tulip.logger.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.logger.Codec;
import io.tulip.logger.RowLogger;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Logs to a Kafka topic. While the producer's buffer is full, {@link #log} waits. It also waits for
 * the broker's answer to a row that may be too large, so that it can refuse that row and go on.
 */
public final class KafkaLogger<T> implements RowLogger<T> {
  private static final int SMALL_ROW_BYTES = 512;
  // Above this, one row's fate says little of the next: they may compress differently.
  private static final int LARGE_ROW_BYTES = 64 << 10;

  private final Producer<String, T> producer;
  private final String topic;
  private final Function<T, @Nullable String> keys;
  private final AtomicLong lostRows = new AtomicLong();
  private final AtomicReference<@Nullable Exception> firstFailure = new AtomicReference<>();
  // The size up to which the broker can be expected to take a row.
  private final AtomicInteger safeBytes = new AtomicInteger(SMALL_ROW_BYTES);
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
            TopicLimit.applyTo(settings, topic),
            new StringSerializer(),
            new TulipSerializer<>(codec));
    return new KafkaLogger<>(producer, topic, value -> null);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Counting cannot fail.
  public void log(T value) throws IOException {
    requireNoLoss();
    if (closed) {
      throw new IOException("cannot log to " + topic + ": the logger is closed");
    }
    String key = keys.apply(value);
    CompletableFuture<@Nullable Exception> answer = send(key, requireNonNull(value, "value"));
    int bytes = TulipSerializer.lastRowBytes() + (key == null ? 0 : key.getBytes(UTF_8).length);
    if (bytes > safeBytes.get()) {
      await(answer);
    }
    if (!answer.isDone()) {
      answer.thenAccept(this::count);
    } else {
      requireTaken(answer.join(), bytes);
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

  /** The answer is null if the broker has the row. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of every failure.
  private CompletableFuture<@Nullable Exception> send(@Nullable String key, T value)
      throws IOException {
    CompletableFuture<@Nullable Exception> answer = new CompletableFuture<>();
    try {
      producer.send(
          new ProducerRecord<>(topic, key, value), (sent, failure) -> answer.complete(failure));
      return answer;
    } catch (SerializationException e) {
      throw e.getCause() instanceof TulipException refusal ? refusal : e;
    } catch (KafkaException e) {
      throw cannotLog(e);
    }
  }

  private void await(CompletableFuture<@Nullable Exception> answer) {
    try {
      if (!answer.isDone()) {
        // Cuts the producer's linger.ms short.
        producer.flush();
        answer.join();
      }
    } catch (InterruptException e) {
      // The row is on its way like any other, and the thread stays interrupted.
    }
  }

  /** A row whose own call fails was never accepted, so it is no loss. */
  private void requireTaken(@Nullable Exception failure, int bytes) throws IOException {
    if (failure instanceof RecordTooLargeException) {
      throw new TulipException(
          "a row of %d bytes is too large for the topic %s; shorten it, or raise the producer's max.request.size and the topic's max.message.bytes"
              .formatted(bytes, topic),
          failure);
    }
    if (failure != null) {
      throw cannotLog(failure);
    }
    safeBytes.accumulateAndGet(Math.min(bytes, LARGE_ROW_BYTES), Math::max);
  }

  private IOException cannotLog(Exception cause) {
    return new IOException("cannot log to " + topic + ": " + cause.getMessage(), cause);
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
