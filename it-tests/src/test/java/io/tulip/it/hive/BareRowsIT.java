package io.tulip.it.hive;

import static io.tulip.core.testing.Values.list;
import static io.tulip.core.testing.Values.row;
import static io.tulip.it.hive.Mode.FETCH;
import static io.tulip.it.hive.Mode.ROW;
import static io.tulip.it.hive.Mode.VECTORIZED;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.History;
import io.tulip.core.testing.OracleWriter;
import io.tulip.it.data.TulipFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Rows in a SequenceFile, where the SerDe works without Tulip's own formats. */
class BareRowsIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final String V1 = "t v1 {1: n int, 2: flags array<boolean not null>}";
  private static final String V2 =
      "t v2 {1: n int until 2, 3: n string since 2 from 1, 2: flags array<boolean not null>}";
  private static final String FORMAT =
      " PARTITIONED BY (p string) ROW FORMAT SERDE 'io.tulip.serde.TulipSerDe' STORED AS SEQUENCEFILE";

  @TempDir Path scratch;

  @Test
  void hiveWritesTheBytesThatLibthriftWrites() throws IOException {
    Table table = create("written", V1);

    hive.execute("INSERT INTO written PARTITION (p = '1') SELECT 7, array(true, false)");

    var file = new org.apache.hadoop.fs.Path(table.files("1").get(0).toUri());
    try (var reader =
        new SequenceFile.Reader(new Configuration(), SequenceFile.Reader.file(file))) {
      var row = new BytesWritable();
      assertThat(reader.next(new BytesWritable(), row)).isTrue();
      assertThat(row.copyBytes()).isEqualTo(encode(V1, 7, list(true, false)));
    }
  }

  @Test
  void libthriftsRowsOfEveryVersionAreRead() throws IOException {
    create("logged", V1)
        .add("1", sequenceFile(encode(V1, 7, list(true)), encode(V2, "eight", null)))
        .publish(V2);

    hive.query("SELECT n, flags FROM logged").in(FETCH, ROW).returns("7|[true]", "eight|NULL");
    hive.query("SELECT n, flags FROM logged")
        .in(VECTORIZED)
        .with("hive.vectorized.use.row.serde.deserialize", true)
        .returns("7|[true]", "eight|NULL");
  }

  @Test
  void everyLibrarysSpellingOfABooleanListIsAccepted() throws IOException {
    // Field 2 is a list of two, with element type 1 or 2, and false as 0 or 2.
    byte[][] rows =
        Stream.of("2921010000", "2921010200", "2922010000", "2922010200")
            .map(HexFormat.of()::parseHex)
            .toArray(byte[][]::new);
    create("bare_flags", V1).add("1", sequenceFile(rows));
    hive.create("filed_flags", V1).add("1", TulipFiles.ofEncoded(V1, 10, List.of(rows)));
    List<String> expected = Collections.nCopies(4, "[true,false]");

    hive.query("SELECT flags FROM bare_flags").in(FETCH, ROW).returns(expected);
    hive.query("SELECT flags FROM filed_flags").returns(expected);
  }

  @Test
  void aCutRowFailsTheQueryOrIsShownAsNulls() throws IOException {
    byte[] row = encode(V1, 7, null);
    Table table = create("cut", V1).add("1", sequenceFile(Arrays.copyOf(row, row.length - 1), row));
    Query query = hive.query("SELECT n FROM cut").in(FETCH, ROW);

    query.failsWith("table barerowsit.cut", "cannot read a row", "tulip.on.corrupt");
    table.set("tulip.on.corrupt", "skip");
    query.returns("NULL", "7");
  }

  @Test
  void tulipsOwnInputFormatLeavesOutCorruptRowsAndLogsTheirPlace() throws IOException {
    String loose = "t v1 {1: n int, 2: s string}";
    byte[] claimsTwoGigabytes = Arrays.copyOf(HexFormat.of().parseHex("28ffffffff07"), 20);
    byte[] file =
        sequenceFile(
            encode(loose, 1, "a"),
            claimsTwoGigabytes,
            encode(V1, 3, list(true)),
            encode(loose, 4, "too long"),
            encode(loose, 5, null));
    hive.execute(
        "CREATE TABLE sifted"
            + FORMAT.replace(
                "SEQUENCEFILE",
                "INPUTFORMAT 'io.tulip.inputformat.TulipSequenceFileInputFormat' OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat'")
            + " TBLPROPERTIES ("
            + Table.properties("t v1 {1: n int, 2: s varchar(2)}")
            + ")");
    Table table = hive.table("sifted").add("1", file);
    Query query = hive.query("SELECT n, s FROM sifted").in(FETCH, ROW);

    query.failsWith("cannot read a row", "field s");
    table.set("tulip.on.corrupt", "skip");
    query.returns("1|a", "5|NULL");
    assertThat(hive.log())
        .containsPattern(
            "Skipping 1 corrupt row.*sifted/p=1/added-0, near offset \\d+: field s holds");
  }

  @Test
  void aTableWithoutAHistorySaysThatItNeedsOne() throws IOException {
    hive.execute("CREATE TABLE nameless (n int)" + FORMAT);
    hive.table("nameless").add("1", sequenceFile(encode(V1, 7, null)));

    hive.query("SELECT n FROM nameless").in(FETCH).failsWith("needs a history");
    assertThat(hive.failure("INSERT INTO nameless PARTITION (p = '2') VALUES (1)"))
        .contains("needs a history");
  }

  private static Table create(String name, String history) {
    hive.execute(
        "CREATE TABLE " + name + FORMAT + " TBLPROPERTIES (" + Table.properties(history) + ")");
    return hive.table(name);
  }

  private static byte[] encode(String history, Object... values) {
    return OracleWriter.write(History.parse(history).columns(), row(values));
  }

  private byte[] sequenceFile(byte[]... rows) throws IOException {
    Path file = scratch.resolve("rows");
    try (var writer =
        SequenceFile.createWriter(
            new Configuration(),
            SequenceFile.Writer.file(new org.apache.hadoop.fs.Path(file.toUri())),
            SequenceFile.Writer.keyClass(BytesWritable.class),
            SequenceFile.Writer.valueClass(BytesWritable.class))) {
      for (byte[] row : rows) {
        writer.append(new BytesWritable(), new BytesWritable(row));
      }
    }
    return Files.readAllBytes(file);
  }
}
