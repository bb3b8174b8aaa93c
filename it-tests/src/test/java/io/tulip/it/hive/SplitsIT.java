package io.tulip.it.hive;

import static io.tulip.core.testing.Values.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.it.data.TulipFiles;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SplitsIT {
  @RegisterExtension static final TestHive hive = TestHive.withoutListener();

  private static final String HISTORY = "t v1 {1: n int, 2: s string}";
  private static final byte[] FILE =
      TulipFiles.of(HISTORY, 2, IntStream.range(0, 5).mapToObj(n -> row(n, "TULIP\1")).toList());

  @BeforeAll
  static void createTable() {
    Table table = hive.create("t", HISTORY).add("1", FILE);
    table.alter("PARTITION (p = '1') SET LOCATION 'tiny://" + table.directory() + "/p=1'");
  }

  @ParameterizedTest
  @EnumSource
  void aFileSplitAtEveryByteGivesEachRowOnceThoughItsValuesHoldTheMagic(Mode mode) {
    TinyBlockFileSystem.OPENED.set(0);

    // Tez makes no split smaller than half of this.
    hive.query("SELECT n, length(s) FROM t")
        .in(mode)
        .with("dfs.blocksize", 2)
        .returns("0|6", "1|6", "2|6", "3|6", "4|6");

    assertThat(TinyBlockFileSystem.OPENED).hasValueGreaterThanOrEqualTo(FILE.length);
  }

  @Test
  void aSplitThatThePredicateRulesOutGetsNoTask() throws IOException {
    Table table = hive.create("ranges", HISTORY);
    for (int n = 0; n < 7; n++) {
      table.add("p" + n, TulipFiles.of(HISTORY, 1, List.of(row(n, "a"), row(n + 10, "b"))));
    }

    hive.query("SELECT p, s FROM ranges WHERE n IN (2, 14, 15)").returns("p2|a", "p4|b", "p5|b");
    assertThat(hive.log()).contains("The predicate leaves 3 of 7 splits");

    hive.query("SELECT s, count(*) FROM ranges WHERE n > 99 GROUP BY ROLLUP (s)")
        .inTasks()
        .returns("NULL|0");
    assertThat(hive.log()).contains("The predicate leaves 1 of 7 splits");

    hive.query("SELECT a.n, b.n FROM ranges a JOIN ranges b ON a.s = b.s WHERE a.n = 1 AND b.n = 6")
        .inTasks()
        .returns("1|6");

    table.add("junk", "no Tulip file".getBytes(UTF_8));
    hive.query("SELECT n FROM ranges WHERE n = 2").failsWith("p=junk", "not a Tulip file");
  }
}
