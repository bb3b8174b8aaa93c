package io.tulip.cli;

import io.tulip.core.text.ControlCharacters;
import io.tulip.ingest.work.Progress;
import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows a bar for each step of a run, and erases it when the step is over. */
final class ProgressBars implements Progress {

  private static final int WIDTH = 79;
  private static final int REFRESH_MILLIS = 200;
  private static final String ERASE_LINE = "\r\033[K";

  private final @Nullable PrintWriter terminal;

  ProgressBars(@Nullable PrintWriter terminal) {
    this.terminal = terminal;
  }

  @Override
  public Step start(String title, long bytes) {
    return new Bar(
        terminal == null
            ? null
            : new ProgressBarBuilder()
                .setTaskName(ControlCharacters.escape(title))
                .setInitialMax(bytes)
                .setUnit(" MB", 1_000_000)
                .showSpeed()
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REFRESH_MILLIS)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build());
  }

  /** Frees the line for a message. A bar comes back below it. */
  void erase() {
    draw("");
  }

  private void draw(String line) {
    if (terminal != null) {
      terminal.append(ERASE_LINE + line).flush();
    }
  }

  private final class Bar implements Step {
    private final @Nullable ProgressBar bar;

    Bar(@Nullable ProgressBar bar) {
      this.bar = bar;
    }

    @Override
    public void accept(long bytes) {
      if (bar != null) {
        bar.stepBy(bytes);
      }
    }

    @Override
    public void close() {
      if (bar != null) {
        bar.close();
        erase();
      }
    }
  }
}
