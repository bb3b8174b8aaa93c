package io.tulip.logger;

import static io.tulip.logger.LogDirectory.CODEC;
import static io.tulip.logger.PageViews.V1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.View;
import io.tulip.core.testing.MemoryFile;
import io.tulip.logger.LogDirectory.Hit;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FileLoggerTest {
  private static final Duration LONG = Duration.ofHours(1);

  private final Path directory;
  private final LogDirectory logs;

  FileLoggerTest(@TempDir Path directory) {
    this.directory = directory;
    logs = new LogDirectory(directory);
  }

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

    assertThat(logs.visible()).hasSizeGreaterThan(8);
    assertThat(logs.hidden()).isEmpty();
    assertThat(logs.visibleStatuses()).isEqualTo(IntStream.range(0, 10_000).boxed().toList());
  }

  @Test
  void aFileIsHiddenUntilItIsComplete() throws IOException {
    RowLogger<Hit> logger = new FileLogger<>(CODEC, directory, 1 << 20, LONG);
    logger.log(new Hit(1, "ann"));
    assertThatThrownBy(() -> logger.log(new Hit(2, "\ud800"))).hasMessageContaining("field user");
    assertThat(logs.visible()).isEmpty();

    logger.close();
    assertThat(logs.visibleStatuses()).containsExactly(1);
    assertThatThrownBy(() -> logger.log(new Hit(3, "bo")))
        .hasMessageEndingWith("the logger is closed");
  }

  @Test
  @Timeout(20)
  void aFileEndsByAgeThoughNoRowFollows() throws Exception {
    try (RowLogger<Hit> logger =
        new FileLogger<>(CODEC, directory, 1 << 20, Duration.ofMillis(20))) {
      logger.log(new Hit(1, "ann"));
      while (logs.visible().isEmpty()) {
        Thread.sleep(10);
      }

      assertThat(logs.visibleStatuses()).containsExactly(1);
    }
  }

  @Test
  void aLossIsReportedByEveryLaterCall() throws IOException {
    RowLogger<Hit> logger = new FileLogger<>(CODEC, directory, 1 << 20, LONG);
    logger.log(new Hit(1, "ann"));
    logger.log(new Hit(2, "bo"));
    Files.delete(logs.hidden(".pending"));

    assertThatThrownBy(logger::flush).hasMessageStartingWith("2 logged row(s) may be lost");
    assertThatThrownBy(() -> logger.log(new Hit(3, "cy")))
        .hasMessageStartingWith("2 logged row(s) may be lost");
    assertThatThrownBy(logger::close).hasMessageStartingWith("2 logged row(s) may be lost");
  }

  @Test
  void aSlowLoggerWritesTheSameFileAsAFastOne() throws Exception {
    List<byte[]> rows = new ArrayList<>();
    try (RowLogger<Hit> logger = logs.open()) {
      for (int i = 0; i < 3; i++) {
        logger.log(new Hit(i, "ann"));
        rows.add(CODEC.encode(new Hit(i, "ann")));
        long size = Files.size(logs.hidden(".journal"));
        for (int wait = 0; wait < 100 && Files.size(logs.hidden(".journal")) == size; wait++) {
          Thread.sleep(10);
        }
      }
    }

    assertThat(logs.visible().get(0))
        .hasBinaryContent(MemoryFile.write(View.of(V1), Integer.MAX_VALUE, rows).bytes());
  }

  @Test
  void anInterruptedThreadLosesNothing() throws IOException {
    Thread.currentThread().interrupt();
    try (RowLogger<Hit> logger = logs.open()) {
      logger.log(new Hit(1, "ann"));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }

    assertThat(logs.visibleStatuses()).containsExactly(1);
  }
}
