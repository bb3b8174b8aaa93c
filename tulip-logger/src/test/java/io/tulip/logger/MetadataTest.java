package io.tulip.logger;

import static io.tulip.logger.PageViews.V1;
import static io.tulip.logger.PageViews.V2;
import static io.tulip.logger.PageViews.encode;
import static io.tulip.logger.PageViews.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.testing.OracleReader;
import io.tulip.logger.bind.Records;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class MetadataTest {
  private static final Instant NOW = Instant.parse("2025-03-01T10:00:00.123456Z");
  private static final History CLICKS = History.parse("clicks #00000001 v1 { 1: x int }");

  private final Metadata stamp =
      Metadata.of(V1).withHost("web1").withChecksum().withPair("dc", "eu");
  private final byte[] row =
      Row.codec(V1)
          .stamping(stamp, Clock.fixed(NOW.plusNanos(789), ZoneOffset.UTC))
          .encode(Row.parse(V1, "{status: 200}"));

  record Status(Long status) {}

  record Click(int x) {}

  @Test
  void isTheStructThatTheFormatSpecifies() {
    CRC32C crc = new CRC32C();
    crc.update(encode(V1, "{status: 200}"));

    assertThat(OracleReader.read(View.all(V1).columns(), row))
        .endsWith(
            List.of(
                (long) 0x9f2c41d7,
                1L,
                "web1",
                LocalDateTime.ofInstant(NOW, ZoneOffset.UTC),
                (long) (int) crc.getValue(),
                Map.of("dc", "eu")));
    assertThat(Metadata.read(row)).isEqualTo(stamp.withLoggedAt(NOW));
    assertThat(Metadata.read(Metadata.EMPTY.withHost("relay").attachTo(row)))
        .isEqualTo(Metadata.EMPTY.withHost("relay"));
    assertThat(encode(V1, text(V1, row))).isEqualTo(row);
  }

  @Test
  void aChangedRowKeepsItUnderANewChecksumAndVersion() {
    byte[] changed = Row.codec(V2).encode(Row.codec(V2).decode(row).set("status", 404));

    assertThat(Metadata.read(changed))
        .isEqualTo(new Metadata(0x9f2c41d7, 2, "web1", NOW, true, Map.of("dc", "eu")));
  }

  @Test
  void everyReaderVerifiesTheChecksum() {
    Codec<Status> records = Records.bind(Status.class, V2);
    byte[] damaged = records.stamping(stamp).encode(new Status(5L));
    damaged[1] ^= 2;

    for (Consumer<byte[]> reader :
        List.<Consumer<byte[]>>of(
            records::decode, Row.codec(V1)::decode, Metadata::read, stamp::attachTo)) {
      assertThatThrownBy(() -> reader.accept(damaged))
          .hasMessageEndingWith("the row changed after it was written");
    }
  }

  @Test
  void aRowOfAnotherSchemaIsRefusedEvenIfItsFieldsFit() {
    assertThatThrownBy(() -> Records.bind(Click.class, CLICKS).decode(row))
        .hasMessageStartingWith("the row is of schema #9f2c41d7, not of clicks #00000001 v1");
  }

  @Test
  void aMixedStreamIsToldApartByLineage() {
    Codec<Click> clicks = Records.bind(Click.class, CLICKS);
    MixedStream<Record> stream = new MixedStream<>(List.of(clicks, Records.bind(Status.class, V2)));

    assertThat(stream.decode(row)).isEqualTo(new Status(200L));
    assertThat(stream.decode(clicks.stamping(Metadata.of(CLICKS)).encode(new Click(3))))
        .isEqualTo(new Click(3));
    assertThatThrownBy(() -> stream.decode(clicks.encode(new Click(3))))
        .hasMessageStartingWith("the row names no lineage");
    assertThatThrownBy(() -> new MixedStream<>(List.of(clicks)).decode(row))
        .hasMessageEndingWith("#9f2c41d7, for which this stream has no codec");
  }
}
