package io.tulip.logger.form;

import io.tulip.core.Internal;
import io.tulip.core.row.Trailer;
import io.tulip.core.schema.History;
import org.jspecify.annotations.Nullable;

/** Reads rows of any version through a form of the newest. Not thread-safe. */
@Internal
public final class FormReader {
  private static final int REMEMBERED_STRINGS = 512;

  private final Thread owner = Thread.currentThread();
  private final History history;
  private final Form form;
  private final boolean triesAsGiven;
  private final RowInput in = new RowInput(new Strings(REMEMBERED_STRINGS));
  private final Trailer trailer = new Trailer();
  private @Nullable Upgrader upgrader;

  /** A form that checks nothing itself must not be tried on rows as they are given. */
  public FormReader(History history, Form form, boolean triesAsGiven) {
    this.history = history;
    this.form = form;
    this.triesAsGiven = triesAsGiven;
  }

  public boolean isOfThisThread() {
    return owner == Thread.currentThread();
  }

  public Object read(byte[] row, int offset, int length, @Nullable Object reused) {
    Object value = triesAsGiven ? readAsGiven(row, offset, length, reused) : null;
    return value != null ? value : readByPlan(row, offset, length, reused);
  }

  private @Nullable Object readAsGiven(
      byte[] row, int offset, int length, @Nullable Object reused) {
    in.start(row, offset, length, false);
    try {
      Object value = readForm(reused);
      if (in.hasMetadata()) {
        trailer.check(row, offset, length, history);
      }
      return value;
    } catch (RuntimeException e) {
      // A field further on may replace the value at fault. If none does, the plan fails too.
      return null;
    }
  }

  private Object readByPlan(byte[] row, int offset, int length, @Nullable Object reused) {
    if (upgrader == null) {
      upgrader = new Upgrader(history);
    }

    byte[] upgraded = upgrader.upgrade(row, offset, length);
    in.start(upgraded, 0, upgraded.length, true);
    Object value = readForm(reused);
    if (value instanceof Struct struct) {
      struct.noteUnkept(upgrader.unkeptIn());
    }
    return value;
  }

  private Object readForm(@Nullable Object reused) {
    Object value = reused == null ? form.read(in) : form.read(in, reused);
    in.cursor().requireEnd();
    return value;
  }
}
