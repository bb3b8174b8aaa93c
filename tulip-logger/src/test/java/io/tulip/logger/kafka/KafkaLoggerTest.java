package io.tulip.logger.kafka;

import static io.tulip.logger.PageViews.V1;
import static io.tulip.logger.PageViews.V2;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.logger.Row;
import io.tulip.logger.RowLogger;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class KafkaLoggerTest {
  private final TulipSerializer<Row> serializer = new TulipSerializer<>(Row.codec(V1));
  private final MockProducer<String, Row> producer =
      new MockProducer<>(false, null, new StringSerializer(), serializer);
  private final RowLogger<Row> logger =
      new KafkaLogger<>(producer, "views", row -> row.get("user", String.class));
  private final Row row = Row.parse(V1, "{user: ann}");

  @Test
  void closeFlushes() throws IOException {
    logger.log(row);
    assertThat(producer.flushed()).isFalse();

    logger.close();
    assertThat(producer.flushed() && producer.closed()).isTrue();
    assertThat(producer.history()).singleElement().matches(record -> record.key().equals("ann"));
    assertThatThrownBy(() -> logger.log(row))
        .hasMessage("cannot log to views: the logger is closed");
  }

  @Test
  void aSendThatFailsLaterIsReportedByEveryLaterCall() throws IOException {
    logger.log(row);
    producer.errorNext(new TimeoutException("no broker"));

    assertThatThrownBy(() -> logger.log(row))
        .hasMessageContainingAll("1 logged row(s) may not have reached views", "no broker");
    assertThatThrownBy(logger::close).hasMessageStartingWith("1 logged row(s)");
  }

  @Test
  void onlyARowThatMayBeTooLargeWaitsForTheBroker() throws IOException {
    logger.log(row.set("debug", "x".repeat(2_000)));
    assertThat(producer.flushed()).isTrue();

    logger.log(row.set("debug", "y".repeat(2_000)));
    assertThat(producer.flushed()).isFalse();
  }

  @Test
  void aProducerThatAsksForNoAcknowledgementIsRefused() {
    assertThatThrownBy(() -> KafkaLogger.open(Row.codec(V1), "views", Map.of("acks", 0)))
        .hasMessageStartingWith("with acks=0 a lost row goes unnoticed");
  }

  @Test
  void aConsumerReadsAnotherVersionAndNamesTheFieldThatIsDamaged() {
    TulipDeserializer<Row> deserializer = new TulipDeserializer<>(Row.codec(V2));
    byte[] bytes = serializer.serialize("views", row);

    assertThat(deserializer.deserialize("views", bytes)).hasToString("{user_name: \"ann\"}");
    assertThat(deserializer.deserialize("views", serializer.serialize("views", null))).isNull();
    assertThatThrownBy(() -> deserializer.deserialize("views", Arrays.copyOf(bytes, 3)))
        .isInstanceOf(SerializationException.class)
        .hasMessageStartingWith("cannot read a row from views: field user_name is malformed");
  }
}
