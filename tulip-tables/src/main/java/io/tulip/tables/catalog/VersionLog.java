package io.tulip.tables.catalog;

import io.tulip.core.schema.Changes;
import io.tulip.core.schema.History;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/** What a user is told of a schema's versions. */
public final class VersionLog {
  private VersionLog() {}

  /** What each version changed, the newest first. */
  public static List<String> of(
      History newest, IOFunction<Integer, History> versions, Purges purges) throws IOException {
    List<String> lines = new ArrayList<>();
    History history = newest;
    while (history.version() > 1) {
      History before = versions.apply(history.version() - 1);
      List<String> changes = purges.describe(before, history);
      lines.addAll(
          entry(
              "v" + history.version(),
              changes.isEmpty()
                  ? List.of("change only comments, attributes or the order")
                  : changes));
      history = before;
    }
    lines.addAll(entry("v1", Changes.describeFirst(history)));
    return lines;
  }

  /** A title, with the changes indented below it. */
  public static List<String> entry(String title, List<String> changes) {
    return Stream.concat(Stream.of(title), changes.stream().map(line -> "  " + line)).toList();
  }
}
