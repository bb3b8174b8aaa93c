package io.tulip.it.hive;

import static io.tulip.it.data.Values.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.it.data.TulipFiles;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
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
}
