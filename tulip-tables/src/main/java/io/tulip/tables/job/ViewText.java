package io.tulip.tables.job;

import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import java.io.Serializable;

/** A table's newest view, in a form that can be sent to a task. */
public record ViewText(String history, boolean isByName) implements Serializable {
  public static ViewText of(View view) {
    return new ViewText(view.history().toString(), view.isByName());
  }

  public View parse() {
    History parsed = History.parse(history);
    return isByName ? View.byName(parsed.name(), parsed.columns()) : View.of(parsed);
  }
}
