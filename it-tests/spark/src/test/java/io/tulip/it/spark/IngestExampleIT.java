package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IngestExampleIT {
  private static final Path EXAMPLES =
      Path.of(System.getProperty("tulip.root"), "examples", "ingest").normalize();

  @Test
  void theExampleLandsEachRowOnceHoweverOftenItRuns() throws IOException {
    String script =
        Files.readString(EXAMPLES.resolve("spark.sql"))
            .replace("${logs}", EXAMPLES.resolve("monday.jsonl").toString());

    for (int run = 0; run < 2; run++) {
      Arrays.stream(script.strip().split(";")).forEach(Route.COLUMNAR::sql);
    }

    assertThat(Route.COLUMNAR.rows("SELECT unix_seconds(ts), url, status, ds FROM views"))
        .containsExactly("1799053200|/home|200|2027-01-04", "1799053202|/docs|404|2027-01-04");
  }

  /** Or `tulip ingest` would load the erased rows again. */
  @ParameterizedTest
  @EnumSource
  void anOverwriteLeavesTheRecordOfLoadedInputs(Route route) throws IOException {
    Table whole = Table.withHistory("t v1 { 1: n int }").insert("VALUES (1), (2)");
    Table partitioned =
        Table.withHistory("(n int) PARTITIONED BY (p int)", "t v1 { 1: n int }")
            .insert("PARTITION (p = 1) VALUES (1)");
    List<Path> records = new ArrayList<>(List.of(whole.location().resolve(".ingest-epoch")));
    for (Table table : List.of(whole, partitioned)) {
      records.add(
          Files.createDirectories(table.location().resolve("_tulip/ingest")).resolve("record"));
    }
    for (Path record : records) {
      Files.createFile(record);
    }

    route.sql("INSERT OVERWRITE TABLE %s VALUES (2)", whole);
    route.sql("INSERT OVERWRITE TABLE %s PARTITION (p = 1) VALUES (2)", partitioned);

    assertThat(records).allMatch(Files::exists);
  }
}
