package io.tulip.core.file;

import static io.tulip.core.testing.Schemas.view;
import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.View;
import io.tulip.core.testing.MemoryFile;
import io.tulip.core.testing.OracleWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the code to the file that the format's spec spells out. */
class SpecExampleTest {
  private final View view = view(1, "1: n int, 2: s string");
  private final List<List<Object>> rows = List.of(row(10L, "hi"), row(13L, null), row(11L, "you"));

  @Test
  void theExampleReadsAsTheSpecSays() throws IOException {
    assertThat(example().scan(view)).isEqualTo(rows);
  }

  @Test
  void theWriterMakesTheExamplesBlock() throws IOException {
    MemoryFile written =
        MemoryFile.write(view, rows.size(), OracleWriter.writeAll(view.columns(), rows));

    assertThat(block(written)).isEqualTo(block(example()));
  }

  private static byte[] block(MemoryFile file) throws IOException {
    BlockEntry block = file.open().blocks().get(0);
    return Arrays.copyOfRange(file.bytes(), (int) block.offset(), (int) block.end());
  }

  private static MemoryFile example() throws IOException {
    String listing =
        Files.readString(Path.of("../docs/format.md")).split("```hex")[1].split("```")[0];
    return new MemoryFile(HexFormat.of().parseHex(listing.replaceAll("\\|.*|\\s", "")));
  }
}
