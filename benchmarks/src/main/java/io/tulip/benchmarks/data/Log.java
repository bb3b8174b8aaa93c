package io.tulip.benchmarks.data;

import io.tulip.core.schema.History;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A data set of events in time order, from visitors who come, act a few times and leave. */
abstract class Log implements DataSet {
  private static final long START = Instant.parse("2025-03-01T00:00:00Z").toEpochMilli();
  private static final int MEAN_GAP_MILLIS = 20;
  private static final int ACTIVE_VISITORS = 5_000;
  private static final int EVENTS_PER_VISITOR = 12;

  abstract List<Column> columns();

  @Override
  public final History history() {
    return History.parse("%s #10c5eed1 v1 { %s }".formatted(name(), Column.declare(columns())));
  }

  @Override
  public final List<Object> rows(int count) {
    Values struct = Values.struct(columns().toArray(Column[]::new));
    SplittableRandom random = new SplittableRandom(name().hashCode());
    List<Object> rows = new ArrayList<>(count);
    long millis = START;
    for (int i = 0; i < count; i++) {
      millis += (long) (random.nextExponential() * MEAN_GAP_MILLIS);
      int visitor = i / EVENTS_PER_VISITOR + random.nextInt(ACTIVE_VISITORS);
      rows.add(struct.draw().apply(new Event(millis, Event.Kind.draw(random), visitor, random)));
    }
    return rows;
  }
}
