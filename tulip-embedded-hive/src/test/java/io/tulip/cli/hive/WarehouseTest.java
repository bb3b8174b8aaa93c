package io.tulip.cli.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarehouseTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {";", "%", "$", ",", "*"})
  void refusesAPathThatHiveWouldMisread(String character) {
    assertThatIOException()
        .isThrownBy(() -> Warehouse.lock(directory.resolve("a" + character + "b")))
        .withMessageContaining("Hive misreads '" + character + "'");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void leavesADirectoryOfOtherFilesAlone() throws IOException {
    Path notes = Files.writeString(directory.resolve("scratch"), "mine");
    assertThatIOException()
        .isThrownBy(() -> Warehouse.lock(directory))
        .withMessageContaining("it holds other files");
    assertThat(notes).hasContent("mine");
  }

  @Test
  void refusesAWarehouseThatHasMoved() throws IOException {
    Warehouse.lock(directory.resolve("old")).close();
    Path moved = Files.move(directory.resolve("old"), directory.resolve("new"));
    assertThatIOException()
        .isThrownBy(() -> Warehouse.lock(moved))
        .withMessageEndingWith("old and works only there");
  }

  @Test
  void reachesScratchWithoutASpaceAndLeavesNoneBehind() throws IOException {
    Path root = directory.resolve("my tables");
    Path scratch;
    try (Warehouse warehouse = Warehouse.lock(root)) {
      scratch = warehouse.scratch();
      assertThat(scratch.toString()).doesNotContain(" ");
      assertThat(scratch.toRealPath()).startsWith(root);
      Files.writeString(scratch.resolve("plan"), "");
    }
    assertThat(root.resolve("scratch")).doesNotExist();
    assertThat(Files.exists(scratch, LinkOption.NOFOLLOW_LINKS)).isFalse();
  }
}
