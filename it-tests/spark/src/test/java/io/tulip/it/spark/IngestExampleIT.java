package io.tulip.it.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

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
}
