package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.testing.Seeds;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ChunkTest {
  private static final List<String> PIECES =
      List.of("a stretch of text that has no break in it", "a", "é", "\t", "\n", "\r", "\r\n");

  @Test
  void linesAreCountedAsJavaCountsThem() {
    Random random = Seeds.random();
    for (int i = 0; i < 5_000; i++) {
      String text =
          random
              .ints(random.nextInt(60), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      byte[] bytes = text.getBytes(UTF_8);
      assertThat(new Chunk("", 1, bytes, bytes.length).lineAt(bytes.length))
          .isEqualTo((text + "last").lines().count());
    }
  }
}
