package io.tulip.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.logger.Codec;
import io.tulip.logger.Row;
import io.tulip.logger.RowLogger;
import io.tulip.logger.kafka.KafkaLogger;
import io.tulip.logger.kafka.TulipDeserializer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class OversizedRowIT {
  private static final History HISTORY = History.parse("t v1 { 1: n int, 2: b binary }");
  private static final Codec<Row> CODEC = Row.codec(HISTORY);

  private static Broker broker;

  @BeforeAll
  static void startBroker(@TempDir Path directory) throws IOException {
    broker = new Broker(directory);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  /** The row that fits is all zeros, and the one that does not is random. */
  @ParameterizedTest
  @CsvSource({
    "producers-limit,  5000000, 1048576, none,  900000, 1100000",
    "brokers-limit,           , 5000000, none,  900000, 1100000",
    "topics-limit,       50000, 1048576, none,   40000,   60000",
    "below-batch-size,    2000, 1048576, none,    1500,    3000",
    "once-compressed,   100000, 1048576, gzip,  500000,  200000"
  })
  void thatRowIsRefusedAndEveryOtherArrivesOnce(
      String topic,
      String topicLimit,
      int producerLimit,
      String compression,
      int fits,
      int tooLarge)
      throws Exception {
    create(topic, topicLimit == null ? Map.of() : Map.of("max.message.bytes", topicLimit));
    byte[] noise = new byte[tooLarge];
    new Random(1).nextBytes(noise);
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            broker.address(),
            "max.request.size",
            producerLimit,
            "compression.type",
            compression,
            "linger.ms",
            50);

    try (RowLogger<Row> logger = KafkaLogger.open(CODEC, topic, settings)) {
      for (int n = 0; n < 1_000; n++) {
        logger.log(Row.of(HISTORY).set("n", n).set("b", new byte[n % 300 == 100 ? fits : 10]));
        if (n % 300 == 200) {
          assertThatThrownBy(() -> logger.log(Row.of(HISTORY).set("n", -1).set("b", noise)))
              .isInstanceOf(TulipException.class)
              .hasMessageContaining("bytes is too large for the topic " + topic);
        }
      }
    }

    assertThat(numbersIn(topic)).isEqualTo(IntStream.range(0, 1_000).boxed().toList());
  }

  private static void create(String topic, Map<String, String> settings) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
      admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1).configs(settings))).all().get();
    }
    // The controller answers before the broker knows of the topic.
    assertThat(numbersIn(topic)).isEmpty();
  }

  private static List<Integer> numbersIn(String topic) {
    TopicPartition partition = new TopicPartition(topic, 0);
    List<Integer> numbers = new ArrayList<>();
    try (var consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                broker.address(),
                "auto.offset.reset",
                "earliest",
                "fetch.max.wait.ms",
                10),
            new StringDeserializer(),
            new TulipDeserializer<>(CODEC))) {
      consumer.assign(List.of(partition));
      long end = consumer.endOffsets(List.of(partition)).get(partition);
      while (consumer.position(partition) < end) {
        consumer
            .poll(Duration.ofMillis(100))
            .forEach(record -> numbers.add(record.value().get("n", Integer.class)));
      }
    }
    return numbers;
  }
}
