package io.tulip.ingest.encode;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.Field;
import io.tulip.core.wire.RowSink;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.KeyColumns;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends each value of a key to the first of its columns that holds it. */
final class SiblingRouter {
  private final Tally tally;
  private final Target main;
  private final @Nullable Target forObjects;
  private final @Nullable Target text;
  private final boolean hasFallback;
  private final DroppedKeys dropped;
  private final DroppedKeys droppedFromMain;

  /** It has no encoder if it has been dropped. */
  private record Target(@Nullable FieldEncoder encoder, Tally.Detour detour) {}

  /** {@code encoders} has one for each live field, by its ID. */
  SiblingRouter(
      String path,
      KeyColumns columns,
      Map<Integer, FieldEncoder> encoders,
      boolean overflows,
      Tally tally) {
    Function<Field, Target> target =
        field ->
            new Target(
                encoders.get(field.id()), new Tally.Detour(field.path(path), field.isRetired()));
    Field struct = columns.struct();
    this.tally = tally;
    main = target.apply(columns.main());
    forObjects = struct == null || columns.mainTakesObjects() ? null : target.apply(struct);
    text = columns.text() == null ? null : target.apply(columns.text());
    hasFallback = text != null || overflows;
    dropped = DroppedKeys.inside(columns);
    droppedFromMain =
        forObjects == null ? DroppedKeys.NONE : new DroppedKeys(columns.main().type());
  }

  /** Returns false if the value is for the struct's map of other keys. */
  boolean write(Tape tape, int value, RowSink sink, long object) {
    boolean isForStruct =
        forObjects != null && main.encoder != null && tape.kind(value) == Tape.OBJECT;
    int token = isForStruct ? droppedFromMain.without(tape, value) : value;
    Target first = isForStruct ? requireNonNull(forObjects) : main;
    if (first.encoder != null && !hasFallback) {
      first.encoder.write(tape, token, sink, object);
    } else if (first.encoder != null && !first.encoder.tryWrite(tape, token, sink, object)) {
      return writeAsText(tape, token, sink, object);
    }
    if (isForStruct || first.encoder == null) {
      tally.add(first.detour);
    }
    return true;
  }

  private boolean writeAsText(Tape tape, int token, RowSink sink, long object) {
    if (text == null) {
      return false;
    }
    if (text.encoder != null) {
      text.encoder.write(tape, dropped.without(tape, token), sink, object);
    }
    tally.add(text.detour);
    return true;
  }
}
