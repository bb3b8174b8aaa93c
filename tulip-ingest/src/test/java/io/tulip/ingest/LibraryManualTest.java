package io.tulip.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/library.md as one program, which must print what the page shows. */
class LibraryManualTest {
  @Test
  void theExamplesCompileAndPrintWhatThePageShows(@TempDir Path directory) throws Exception {
    String page = Files.readString(Path.of("../docs/library.md"));
    List<String> code = blocks(page, "java");
    Files.writeString(
        directory.resolve("Manual.java"),
        "%s class Manual { public static void main(String[] unused) throws Exception {%n%s}}"
            .formatted(code.get(0), String.join("", code.subList(1, code.size()))));

    Process program =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "Manual.java")
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();

    assertThat(program.getInputStream()).hasContent(String.join("", blocks(page, "text")));
    assertThat(program.waitFor()).isZero();
  }

  private static List<String> blocks(String page, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(page)
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
