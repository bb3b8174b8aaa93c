package io.tulip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB and Parquet's own library write the files, and DuckDB is the oracle. */
class ReadParquetTest {
  private static final String NESTED =
      """
      SELECT i, CASE WHEN i % 7 > 0 THEN 'text ' || hash(i) % 900 END s, md5(i::varchar) h,
        i % 3 = 0 b, (hash(i) % 1000) / 8 d,
        CASE WHEN i % 5 > 0 THEN list_transform(range(i % 4), lambda j:
          CASE WHEN (i + j) % 6 > 0 THEN {'n': nullif(j, 1), 'more': range((i + j) % 3)} END) END l,
        CASE WHEN i % 11 > 0 THEN map(range(i % 3), list_transform(range(i % 3), lambda j: [j::varchar])) END m
      FROM range(5000) t(i)""";

  private static Connection duck;
  private final Workbench bench;

  ReadParquetTest(@TempDir Path directory) {
    bench = new Workbench(directory);
  }

  @BeforeAll
  static void startDuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.put("autoinstall_known_extensions", "false");
    duck = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  @AfterAll
  static void stopDuckDb() throws SQLException {
    duck.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsEveryDeclaredTypeWithOrWithoutAPassOverTheValues(boolean isCompressed)
      throws Exception {
    copy(
        """
        SELECT (-128)::tinyint i8, 7::smallint i16, 255::utinyint u8, 65535::usmallint u16,
          4294967295::uinteger u32, 18446744073709551615::ubigint u64, 0.1::float f, 5e-324 d,
          -0.01::decimal(4,2) d4, 1.5::decimal(18,3) d18, -12345678901234567890.123::decimal(38,9) d38,
          '0001-01-01'::date AS old, '12345-01-01'::date far, '1969-12-31 23:59:59.999'::timestamp_ms ms,
          '1969-12-31 23:59:59.999999999'::timestamp_ns ns, [make_timestamptz(1)] instants,
          '24:00:00'::time t, INTERVAL '14 months 2 days 3.5 seconds' span, '\\xff'::blob raw,
          '123e4567-e89b-12d3-a456-426614174000'::uuid id, 'b'::enum('a', 'b') e, '[1]'::json j,
          '2027-01-02' zip, map([date '2027-01-02'], [true]) AS days, map([[1]], [2]) pairs, NULL::float never""",
        "in",
        "");
    if (isCompressed) {
      byte[] plain = Files.readAllBytes(path("in"));
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path("in")))) {
        out.write(plain);
      }
    }

    assertThat(bench.succeed("schema infer @in").out())
        .isEqualToIgnoringWhitespace(
            """
            in { i8 tinyint, i16 smallint, u8 smallint, u16 int, u32 bigint, u64 decimal(20,0), f float, d double,
              d4 decimal(4,2), d18 decimal(18,3), d38 decimal(38,9), old date, far date,
              ms timestamp(3) attributes(zone = 'local'), ns timestamp attributes(zone = 'local'),
              instants array<timestamp(6)>, t string, span string, raw binary, id string, e string, j string,
              zip string, days map<date, boolean>, pairs array<struct<key array<int>, value int>>, never float }""");
    assertThat(rows("in"))
        .singleElement()
        .asString()
        .isEqualToIgnoringWhitespace(
            """
            {'i8':-128,'i16':7,'u8':255,'u16':65535,'u32':4294967295,'u64':18446744073709551615,'f':0.1,'d':4.9E-324,
            'd4':-0.01,'d18':1.500,'d38':-12345678901234567890.123000000,'old':'0001-01-01','far':'+12345-01-01',
            'ms':'1969-12-31 23:59:59.999','ns':'1969-12-31 23:59:59.999999999','instants':['1970-01-01 00:00:00.000001'],
            't':'24:00:00','span':'P14M2DT3.500S','raw':'/w==','id':'123e4567-e89b-12d3-a456-426614174000','e':'b','j':'[1]',
            'zip':'2027-01-02','days':{'2027-01-02':true},'pairs':[{'key':[1],'value':2}],'never':null}""");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uncompressed",
        "snappy",
        "gzip",
        "zstd",
        "lz4_raw",
        "brotli",
        "zstd, PARQUET_VERSION v2"
      })
  void nestedRowsAreAsDuckDbReadsThem(String codec) throws Exception {
    copy(NESTED, "in", ", ROW_GROUP_SIZE 2048, COMPRESSION " + codec);

    assertThat(rows("in")).hasSize(5000).isEqualTo(duckRows("in"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v2"})
  void rowsGoOnFromPageToPage(String version) throws Exception {
    Random random = new Random(1);
    write(
        "message m { required int32 n; optional binary s (STRING); repeated int64 many; optional boolean b; }",
        writer ->
            writer
                .withWriterVersion(WriterVersion.fromString(version))
                .withCompressionCodec(CompressionCodecName.GZIP)
                .withPageRowCountLimit(16)
                .withMinRowCountForPageSizeCheck(1)
                .withDictionaryPageSize(200),
        1000,
        row -> {
          row.append("n", random.nextInt());
          if (random.nextBoolean()) {
            row.append("s", "key" + random.nextInt(99)).append("b", random.nextBoolean());
          }
          random.longs(random.nextInt(4)).forEach(number -> row.append("many", number));
        });

    assertThat(rows("in")).hasSize(1000).isEqualTo(duckRows("in"));
  }

  @Test
  void readsOlderLayoutsAndRarerTypes() throws IOException {
    write(
        """
        message m {
          optional group bare (LIST) { repeated int32 element; }
          optional group avro (LIST) { repeated group array { required int32 n; } }
          optional group thrift (LIST) { repeated group thrift_tuple { required int32 n; } }
          optional group hive (LIST) { repeated group bag { optional int32 array_element; } }
          optional group wide (LIST) { repeated group e { required int32 a; optional int32 b; } }
          optional group deep (LIST) { repeated group array (LIST) { repeated int32 array; } }
          optional group old (MAP_KEY_VALUE) { repeated group map { required int32 key; optional int32 value; } }
          optional group keys (MAP) { repeated group key_value { required int32 key; } }
          required binary cost (DECIMAL(4,2));
          required fixed_len_byte_array(20) huge (DECIMAL(45,1));
          required fixed_len_byte_array(2) half (FLOAT16);
        }""",
        writer -> writer,
        1,
        row -> {
          row.addGroup("bare").append("element", 1).append("element", 2);
          row.addGroup("avro").addGroup(0).append("n", 3);
          row.addGroup("thrift").addGroup(0).append("n", 4);
          row.addGroup("hive").addGroup(0);
          row.addGroup("wide").addGroup(0).append("a", 5);
          row.addGroup("deep").addGroup(0).append("array", 6);
          row.addGroup("old").addGroup(0).append("key", 7);
          row.addGroup("keys").addGroup(0).append("key", 8);
          row.append("cost", bytes(-1, -2));
          row.append(
              "huge",
              Binary.fromConstantByteArray(ByteBuffer.allocate(20).put(19, (byte) 15).array()));
          row.append("half", bytes(0, 0xc1));
        });

    assertThat(rows("in"))
        .containsExactly(
            "{'bare':[1,2],'avro':[{'n':3}],'thrift':[{'n':4}],'hive':[null],'wide':[{'a':5,'b':null}],'deep':[[6]],'old':{'7':null},'keys':[8],'cost':-0.02,'huge':'1.5','half':-2.5}");
  }

  @Test
  void hivesTimesAreThoseThatItShowed() throws IOException {
    write(
        "message hive_schema { required int96 at; required int32 day (DATE); }",
        writer ->
            writer.withExtraMetaData(
                Map.of("writer.time.zone", "Europe/Oslo", "writer.date.proleptic", "false")),
        1,
        row ->
            row.append("at", int96(LocalDate.of(2027, 7, 1), 1))
                .append("day", (int) LocalDate.of(1582, 10, 14).toEpochDay()));

    assertThat(rows("in"))
        .containsExactly("{'at':'2027-07-01 02:00:00.000000001','day':'1582-10-04'}");
  }

  @Test
  void anOldSparksAncientTimeIsABadRecord() throws IOException {
    write(
        "message spark_schema { required int96 at; }",
        writer ->
            writer.withExtraMetaData(
                Map.of(
                    "org.apache.spark.sql.parquet.row.metadata",
                    "{}",
                    "org.apache.spark.version",
                    "2.4.8")),
        1,
        row -> row.append("at", int96(LocalDate.of(1000, 1, 1), 0)));

    assertThat(bench.fail("convert @in -o @out.tulip"))
        .startsWith("tulip: in:1: field at: '1000-01-01T00:00:00Z' is before 1900");
  }

  @Test
  void unmarkedBytesAreTextIfTheSchemaSaysSo() throws Exception {
    copy("SELECT unnest(['ada'::blob, '\\xff'::blob, 'bo'::blob]) AS name", "in", "");

    assertThat(rows("in", bench.schema("name string"), "--rejects @bad"))
        .containsExactly("{'name':'ada'}", "{'name':'bo'}");
    assertThat(path("bad"))
        .content()
        .contains("\"line\":2,\"field\":\"name\",\"reason\":\"this text is not UTF-8\"");
  }

  @Test
  void aValueThatTheSchemaCannotHoldIsKeptInTheRejects() throws Exception {
    copy("SELECT i * 100 n, make_timestamptz(i) AS t FROM range(3) t(i)", "in", "");

    assertThat(rows("in", bench.schema("n tinyint, t timestamp"), "--rejects @bad"))
        .containsExactly(
            "{'n':0,'t':'1970-01-01 00:00:00'}", "{'n':100,'t':'1970-01-01 00:00:00.000001'}");
    assertThat(path("bad"))
        .content()
        .contains("\"line\":3", "'200' does not fit tinyint", "1970-01-01 00:00:00.000002Z");
  }

  @Test
  void filesOfADirectoryMayDiffer() throws Exception {
    bench.write("d/000000_0", "");
    copy("SELECT 1::int n, 2::int v, make_timestamp(0) AS t", "d/000001_0", "");
    copy("SELECT 3::bigint n, 'x' v, make_timestamptz(0) AS t, 0.5::float f", "d/000002_0", "");

    assertThat(bench.succeed("schema infer @d").out())
        .isEqualToIgnoringWhitespace("d { n bigint, v string, t string, f float }");
    assertThat(rows("d"))
        .containsExactly(
            "{'n':1,'v':'2','t':'1970-01-01 00:00:00','f':null}",
            "{'n':3,'v':'x','t':'1970-01-01 00:00:00Z','f':0.5}");
  }

  @Test
  void partitionDirectoriesGiveColumns() throws Exception {
    copy(
        "SELECT * FROM (VALUES (1, 'a/b=c'), (2, 'plain'), (4, 'é +')) t(n, p)",
        "d",
        ", PARTITION_BY p");
    Files.createDirectories(path("d/p=__HIVE_DEFAULT_PARTITION__"));
    copy("SELECT 3 n", "d/p=__HIVE_DEFAULT_PARTITION__/0", "");

    assertThat(rows("d"))
        .containsExactlyInAnyOrder(
            "{'n':1,'p':'a/b=c'}", "{'n':2,'p':'plain'}", "{'n':3,'p':null}", "{'n':4,'p':'é +'}");
    assertThat(rows("d/p=plain")).containsExactly("{'n':2}");
    bench.succeed("convert @d/p=plain @d/p=__HIVE_DEFAULT_PARTITION__/0 -o @both.tulip");
    assertThat(bench.cat("@both.tulip")).containsExactly("{'n':2,'p':'plain'}", "{'n':3,'p':null}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_delta_log/0.json",
        ".hoodie/hoodie.properties",
        "metadata/v1.metadata.json",
        "delta_0000001_0000001_0000/0"
      })
  void aTableWhoseFilesAreNotItsRowsIsRefused(String sign) throws Exception {
    copy("SELECT 1 n", "in", "");
    bench.write("d/" + sign, Files.readAllBytes(path("in")));

    assertThat(bench.fail("convert @d -o @out.tulip")).contains("which of its rows are current");
  }

  @Test
  void soIsAPartOfOneButNotADirectoryThatIsNamedAfterADay() throws Exception {
    copy("SELECT 1 n", "in", "");
    bench.write("t/metadata/v1.metadata.json", "{}");
    bench.write("t/data/ds=1/0.parquet", Files.readAllBytes(path("in")));

    for (String part : List.of("t/data", "t/data/ds=1", "t/data/ds=1/0.parquet")) {
      assertThat(bench.fail("convert @" + part + " -o @out.tulip"))
          .contains("which of its rows are current");
    }
    assertThat(bench.rows("base_20270104/x.json", "{\"n\":1}")).containsExactly("{'n':1}");
  }

  @Test
  void anEmptyFileHasASchemaAndNoRows() throws Exception {
    copy("SELECT 1::smallint n, ['a'] l WHERE false", "in", "");

    assertThat(rows("in")).isEmpty();
    assertThat(bench.succeed("schema infer @in").out())
        .isEqualToIgnoringWhitespace("in { n smallint, l array<string> }");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anEncryptedFileIsRefused(boolean hasPlainFooter) throws IOException {
    var keys = FileEncryptionProperties.builder("sixteen letters!".getBytes(UTF_8));
    write(
        "message m { required int32 n; }",
        writer ->
            writer.withEncryption((hasPlainFooter ? keys.withPlaintextFooter() : keys).build()),
        100,
        row -> row.append("n", 1));

    assertThat(bench.fail("convert @in -o @out.tulip --from parquet"))
        .startsWith("tulip: in: this file is encrypted");
  }

  @Test
  void aCutOrDamagedFileGivesTheSameRowsOrAMessage() throws Exception {
    write(
        "message m { required int64 n; repeated binary s (STRING); }",
        writer -> writer,
        20,
        row -> row.append("n", 5L).append("s", "ada"));
    byte[] whole = Files.readAllBytes(path("in"));
    List<String> right = rows("in");
    int footer =
        whole.length
            - 8
            - ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN).getInt(whole.length - 8);

    for (int length : new int[] {4, footer, whole.length - 1}) {
      bench.write("cut.parquet", Arrays.copyOf(whole, length));
      assertThat(bench.fail("convert @cut.parquet -o @cut.tulip"))
          .startsWith("tulip: cut.parquet: this Parquet file is cut or damaged");
    }
    // These pages have checksums.
    for (int at = 4; at < footer; at += 2) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x44;
      bench.write("bad.parquet", damaged);
      Workbench.Outcome outcome = bench.pipe("", "convert @bad.parquet -o @bad.tulip");
      if (outcome.status() == 0) {
        assertThat(bench.cat("@bad.tulip")).isEqualTo(right);
      } else {
        assertThat(outcome.err())
            .startsWith("tulip: bad.parquet: this Parquet file is cut or damaged");
      }
    }
  }

  @Test
  void textThatStartsLikeAMagicNumberIsText() throws IOException {
    assertThat(bench.rows("a", "PAR1,n\nx,1\n")).containsExactly("{'PAR1':'x','n':1}");
    assertThat(bench.rows("b", "ORCID,n\nx,1\n")).containsExactly("{'ORCID':'x','n':1}");
  }

  private List<String> rows(String input, String... options) {
    bench.succeed("convert @" + input + " -o @out.tulip " + String.join(" ", options));
    return bench.cat("@out.tulip");
  }

  private Path path(String name) {
    return bench.directory().resolve(name);
  }

  private void copy(String query, String name, String options) throws SQLException {
    try (Statement statement = duck.createStatement()) {
      statement.execute(
          "COPY (%s) TO '%s' (FORMAT parquet%s)".formatted(query, path(name), options));
    }
  }

  private List<String> duckRows(String name) throws SQLException {
    try (Statement statement = duck.createStatement();
        ResultSet all =
            statement.executeQuery(
                "SELECT to_json(r) FROM read_parquet('%s') r".formatted(path(name)))) {
      List<String> rows = new ArrayList<>();
      while (all.next()) {
        rows.add(all.getString(1).replace('"', '\''));
      }
      return rows;
    }
  }

  private void write(
      String schema,
      UnaryOperator<ExampleParquetWriter.Builder> settings,
      int rows,
      Consumer<Group> filling)
      throws IOException {
    MessageType type = MessageTypeParser.parseMessageType(schema);
    var builder =
        ExampleParquetWriter.builder(new LocalOutputFile(path("in")))
            .withConf(new Configuration(false))
            .withType(type);
    try (ParquetWriter<Group> writer = settings.apply(builder).build()) {
      for (int i = 0; i < rows; i++) {
        Group row = new SimpleGroup(type);
        filling.accept(row);
        writer.write(row);
      }
    }
  }

  private static Binary bytes(int first, int second) {
    return Binary.fromConstantByteArray(new byte[] {(byte) first, (byte) second});
  }

  private static Binary int96(LocalDate day, long nanos) {
    ByteBuffer time = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
    return Binary.fromConstantByteArray(
        time.putLong(nanos).putInt((int) day.toEpochDay() + 2_440_588).array());
  }
}
