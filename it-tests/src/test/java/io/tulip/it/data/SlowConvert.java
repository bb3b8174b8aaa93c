package io.tulip.it.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** A {@code tulip convert} that reads from a pipe, so that something can happen while it writes. */
public final class SlowConvert {
  /** Each half is several times what the pipe and the command's readers hold. */
  public static final int ROWS = 400_000;

  private static final String LINE = "{\"n\":1%s}\n".formatted(" ".repeat(200));

  private SlowConvert() {}

  /** The event comes when half of the rows are read, and so the output is open. */
  public static Outcome run(ClusterUser user, String output, Steps.Event event) throws Exception {
    Path schema = Files.writeString(user.directory().resolve("t.schema"), "t { n int }");
    Path pipe = user.directory().resolve("pipe.jsonl");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    var feeding =
        new FutureTask<>(
            () -> {
              try (Writer rows = Files.newBufferedWriter(pipe)) {
                for (int row = 0; row < ROWS; row++) {
                  rows.write(LINE);
                  if (row == ROWS / 2) {
                    event.happen();
                  }
                }
              }
              return true;
            });
    Thread feeder = new Thread(feeding);
    feeder.setDaemon(true);
    feeder.start();
    Outcome outcome = user.tulip("convert", pipe, "--schema", schema, "-o", output);
    assertThat(feeding).as(outcome.err()).succeedsWithin(10, TimeUnit.SECONDS);
    Files.delete(pipe);
    return outcome;
  }
}
