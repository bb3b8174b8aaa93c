package io.tulip.logger;

import static io.tulip.logger.PageViews.V1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.testing.MemoryFile;
import io.tulip.logger.bind.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FileLoggerTest {
  private static final Duration LONG = Duration.ofHours(1);
  private static final Codec<Hit> CODEC = Records.bind(Hit.class, V1);

  @TempDir Path directory;

  record Hit(int status, String user) {}

  @Test
  void manyThreadsLoseNoRowAcrossFilesThatEndBySize() throws Exception {
    try (RowLogger<Hit> logger = new FileLogger<>(CODEC, directory, 10_000, Duration.ofMillis(5))) {
      ExecutorService threads = Executors.newFixedThreadPool(4);
      List<Callable<Object>> calls =
          IntStream.range(0, 10_000)
              .<Callable<Object>>mapToObj(
                  i ->
                      () -> {
                        logger.log(new Hit(i, "ann"));
                        return null;
                      })
              .toList();
      for (Future<Object> call : threads.invokeAll(calls)) {
        call.get();
      }
      threads.shutdown();
    }

    assertThat(files()).hasSizeGreaterThan(8).allMatch(FileLoggerTest::isVisible);
    assertThat(visibleStatuses()).isEqualTo(IntStream.range(0, 10_000).boxed().toList());
  }

  @Test
  void aFileIsHiddenUntilItIsComplete() throws IOException {
    RowLogger<Hit> logger = new FileLogger<>(CODEC, directory, 1 << 20, LONG);
    logger.log(new Hit(1, "ann"));
    assertThatThrownBy(() -> logger.log(new Hit(2, "\ud800"))).hasMessageContaining("field user");
    assertThat(files()).hasSize(1).noneMatch(FileLoggerTest::isVisible);

    logger.close();
    assertThat(visibleStatuses()).containsExactly(1);
    assertThatThrownBy(() -> logger.log(new Hit(3, "bo")))
        .hasMessageEndingWith("the logger is closed");
  }

  @Test
  @Timeout(20)
  void aFileEndsByAgeThoughNoRowFollows() throws Exception {
    try (RowLogger<Hit> logger =
        new FileLogger<>(CODEC, directory, 1 << 20, Duration.ofMillis(20))) {
      logger.log(new Hit(1, "ann"));
      while (files().stream().noneMatch(FileLoggerTest::isVisible)) {
        Thread.sleep(10);
      }

      assertThat(visibleStatuses()).containsExactly(1);
    }
  }

  @Test
  void aLossIsReportedByEveryLaterCall() throws IOException {
    RowLogger<Hit> logger = new FileLogger<>(CODEC, directory, 1 << 20, LONG);
    logger.log(new Hit(1, "ann"));
    logger.log(new Hit(2, "bo"));
    Files.delete(files().get(0));

    assertThatThrownBy(logger::flush).hasMessageStartingWith("2 logged row(s) are lost");
    assertThatThrownBy(() -> logger.log(new Hit(3, "cy")))
        .hasMessageStartingWith("2 logged row(s) are lost");
    assertThatThrownBy(logger::close).hasMessageStartingWith("2 logged row(s) are lost");
  }

  private List<Integer> visibleStatuses() throws IOException {
    List<Integer> statuses = new ArrayList<>();
    for (Path file : files().stream().filter(FileLoggerTest::isVisible).toList()) {
      new MemoryFile(Files.readAllBytes(file))
          .rows()
          .forEach(row -> statuses.add(CODEC.decode(row).status()));
    }
    return statuses.stream().sorted().toList();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.toList();
    }
  }

  private static boolean isVisible(Path file) {
    return !file.getFileName().toString().startsWith(".");
  }
}
