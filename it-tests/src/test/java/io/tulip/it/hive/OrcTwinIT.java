package io.tulip.it.hive;

import static io.tulip.it.hive.Mode.FETCH;
import static io.tulip.it.hive.Mode.ROW;
import static io.tulip.it.hive.Mode.VECTORIZED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.StructType;
import io.tulip.core.testing.OracleWriter;
import io.tulip.it.data.HiveObjects;
import io.tulip.it.data.RandomData;
import io.tulip.it.data.TulipFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.hadoop.hive.ql.io.orc.Writer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random values of every type, against an ORC table of the same. Tulip's table has them three
 * times: as libthrift encodes them, and as Hive inserts them in each of its modes.
 */
class OrcTwinIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final RandomData RANDOM = new RandomData(Long.getLong("tulip.seed", 1));
  private static final String HISTORY = RANDOM.history(8);
  private static final StructType COLUMNS = History.parse(HISTORY).columns();
  private static final List<List<Object>> ROWS = RANDOM.rows(COLUMNS, 2_100);
  private static final String NAMES =
      COLUMNS.fields().stream().map(Field::name).collect(joining(", "));
  private static final String FEATURES = "hive.vectorized.input.format.supports.enabled";

  @BeforeAll
  static void createTwins() throws IOException {
    String columns =
        COLUMNS.fields().stream()
            .map(field -> field.name() + " " + HiveObjects.inspector(field.type()).getTypeName())
            .collect(joining(", "));
    hive.execute("CREATE TABLE twin (" + columns + ") STORED AS ORC");
    writeOrc(hive.table("twin").directory().resolve("rows"));

    hive.create("t", HISTORY).add("thrift", TulipFiles.of(HISTORY, 1_500, ROWS));
    for (Mode mode : List.of(ROW, VECTORIZED)) {
      hive.query("INSERT INTO t PARTITION (p = '%s') SELECT * FROM twin".formatted(mode))
          .in(mode)
          .with("hive.stats.column.autogather", false)
          .run();
    }
  }

  @Test
  void everyValueReadsAsFromOrc() {
    Query query = hive.query("SELECT " + NAMES + " FROM t WHERE p = 'thrift'");
    query.in(FETCH).returns(twinRows(FETCH));

    // A task's results pass through text, which confuses some nested values for every format.
    List<String> fromTasks = twinRows(ROW);
    query.inTasks().returns(fromTasks);
    query.in(VECTORIZED).with(FEATURES, "").returns(fromTasks);
  }

  @ParameterizedTest
  @EnumSource(names = {"ROW", "VECTORIZED"})
  void everyValueIsWrittenAsItWasRead(Mode writer) {
    hive.query("SELECT %s FROM t WHERE p = '%s'".formatted(NAMES, writer))
        .in(FETCH)
        .returns(twinRows(FETCH));
  }

  @Test
  void theWriterTellsTheMetastoreHowManyRowsItWrote() {
    String description =
        String.join("\n", hive.run("DESCRIBE FORMATTED t PARTITION (p = 'VECTORIZED')"));
    int bare = ROWS.stream().mapToInt(row -> OracleWriter.write(COLUMNS, row).length).sum();

    assertThat(description).containsPattern("numRows *\\|" + ROWS.size() + "\\b");
    // No bare row is made, so their size is estimated.
    assertThat(Integer.parseInt(description.replaceAll("(?s).*rawDataSize *\\|(\\d+).*", "$1")))
        .isBetween(bare * 4 / 5, bare * 5 / 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"decimal_64", ""})
  void expressionsAndAggregatesAgreeWithOrc(String features) {
    String query =
        """
        SELECT c16, c0, count(*), count(c17), sum(c1), max(c2 + c3), min(c4), sum(c7), sum(c7 * 2), max(c7 + c7),
               max(c8), min(c9), sum(c10), max(c12), min(c13), max(upper(c14)), max(length(c15)),
               max(year(c18)), min(c19), max(c20), min(c21), sum(size(c22)), max(c23[0].t)
        FROM %s (c7 > -500.5 OR c9 < 0.5) GROUP BY c16, c0""";

    hive.query(query.formatted("t WHERE p = 'thrift' AND"))
        .inTasks()
        .with(FEATURES, features)
        .returnsSameAs(hive.query(query.formatted("twin WHERE")).with(FEATURES, features));
  }

  private static List<String> twinRows(Mode mode) {
    List<String> rows = hive.query("SELECT * FROM twin").rows(mode);
    assertThat(rows).hasSameSizeAs(ROWS);
    return rows;
  }

  private static void writeOrc(Path file) throws IOException {
    var options =
        OrcFile.writerOptions(new Configuration()).inspector(HiveObjects.inspector(COLUMNS));
    try (Writer writer =
        OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), options)) {
      for (List<Object> row : ROWS) {
        writer.addRow(HiveObjects.ofHive4().of(COLUMNS, row));
      }
    }
  }
}
