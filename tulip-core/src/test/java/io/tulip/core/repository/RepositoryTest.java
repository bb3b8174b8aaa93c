package io.tulip.core.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.storage.Place;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepositoryTest {
  private static final Evolution EXACT = Evolution.exact("Pass the flag");

  @TempDir Path root;

  @Test
  void keepsEachVersionInAFileOfItsOwn() throws IOException {
    Repository repository = Repository.onDisk(root);
    History first = apply(repository, "T { a int }");
    apply(repository, "t { a int }");
    History second = apply(repository, "t { a int, b int }");

    assertThat(root.resolve("t").toFile().list())
        .containsExactlyInAnyOrder("v1.history", "v2.history");
    assertThat(root.resolve("t/v2.history")).hasContent(second.toString());
    assertThat(repository.version("t", 1)).isEqualTo(first);
    assertThat(repository.newest("T")).isEqualTo(second);
    assertThatThrownBy(() -> repository.version("t", 3))
        .hasMessage("t has no version 3; it has 1 to 2");
    assertThatThrownBy(() -> repository.newest("u")).hasMessageContaining("has no schema named u");
  }

  @Test
  void aProposalOrARefusalWritesNothing() throws IOException {
    Repository repository = Repository.onDisk(root);
    apply(repository, "t { a string }");

    assertThat(repository.propose(LoggingSchema.parse("t { b int }"), EXACT).after().version())
        .isEqualTo(2);
    assertThatThrownBy(() -> apply(repository, "t { a int }"))
        .hasMessageContaining("cannot retype a");
    assertThat(root.resolve("t").toFile().list()).containsExactly("v1.history");
  }

  @Test
  void aDraftLeftByACrashIsNoVersion() throws IOException {
    Repository repository = Repository.onDisk(root);
    apply(repository, "t { a int }");
    Files.writeString(root.resolve("t/.v2.history.1234"), "t v2 { 1: a");

    assertThat(repository.newest("t").version()).isEqualTo(1);
    assertThat(apply(repository, "t { a int, b int }").version()).isEqualTo(2);
  }

  @Test
  void theLoserOfARaceIsToldAndOverwritesNothing() throws IOException {
    apply(Repository.onDisk(root), "t { a int }");

    assertThatThrownBy(
            () -> apply(overtakenBy("t { a int, winner int }"), "t { a int, loser int }"))
        .hasMessageContaining("another process committed v2 of t first, and nothing was changed");
    assertThat(Repository.onDisk(root).newest("t").toString())
        .contains("2: winner")
        .doesNotContain("loser");
  }

  @Test
  void aRaceWithTheSameSchemaMakesOneVersion() throws IOException {
    History seen = apply(overtakenBy("t { a int }"), "t { a int }");

    assertThat(seen).isEqualTo(Repository.onDisk(root).newest("t"));
    assertThat(seen.version()).isEqualTo(1);
  }

  @Test
  void refusesVersionsThatDisagree() throws IOException {
    Repository repository = Repository.onDisk(root);
    apply(repository, "t { a int }");
    History second = apply(repository, "t { a int, b int }");
    Files.writeString(root.resolve("t/v2.history"), second.toString().replace("a int", "a string"));

    assertThatThrownBy(() -> apply(repository, "t { c int }"))
        .hasMessageContaining("v1.history has 1: a int, and v2.history has 1: a string");

    Files.writeString(root.resolve("t/v3.history"), second.toString());
    assertThatThrownBy(() -> repository.newest("t"))
        .hasMessageContaining("v3.history: it holds t #");
  }

  @Test
  void aNameStaysInsideTheRepository() throws IOException {
    apply(Repository.onDisk(root), "`../Ü` { a int }");

    assertThat(root.toFile().list()).containsExactly("%2e%2e%2f%c3%bc");
  }

  @Test
  void readsFromAClassPathButCommitsNothingThere() throws IOException {
    Repository disk = Repository.onDisk(root.resolve("schemas"));
    apply(disk, "t { a int }");
    History newest = apply(disk, "t { b int formerly a }");

    try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null)) {
      Repository packaged = Repository.onClassPath(loader, "/schemas/");
      assertThat(packaged.newest("t")).isEqualTo(newest);
      assertThatThrownBy(() -> apply(packaged, "t { c int }"))
          .hasMessageStartingWith("cannot commit to a classpath file system");
    }
  }

  @Test
  void refusesAFileSystemWithoutLinksByName() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(root.resolve("a.zip"), Map.of("create", true))) {
      Files.createDirectory(zip.getPath("/t"));
      assertThatThrownBy(() -> apply(Repository.onDisk(zip.getPath("/")), "t { a int }"))
          .hasMessageStartingWith("cannot commit to a zipfs file system");
    }
  }

  /** A repository in which someone else commits just before each commit. */
  private Repository overtakenBy(String schema) {
    Store disk = Store.at(Place.local(root));
    return new Repository(
        new Store() {
          @Override
          public List<String> list(String directory) throws IOException {
            return disk.list(directory);
          }

          @Override
          public byte[] read(String directory, String file) throws IOException {
            return disk.read(directory, file);
          }

          @Override
          public boolean create(String directory, String file, byte[] content) throws IOException {
            apply(Repository.onDisk(root), schema);
            return disk.create(directory, file, content);
          }
        });
  }

  private static History apply(Repository repository, String schema) throws IOException {
    return repository.apply(LoggingSchema.parse(schema), EXACT).after();
  }
}
