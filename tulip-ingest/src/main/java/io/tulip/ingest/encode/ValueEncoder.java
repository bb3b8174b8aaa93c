package io.tulip.ingest.encode;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.Misfit;
import io.tulip.ingest.values.ScalarParsers;

/** Puts a tape's values into a sink, at one place of a schema. Not thread-safe. */
public abstract class ValueEncoder {
  final Slot slot;

  ValueEncoder(Slot slot) {
    this.slot = slot;
  }

  /** {@code cells} says whether numbers and booleans come as strings, as people write them. */
  public static ValueEncoder of(Slot slot, Conventions conventions, boolean cells) {
    if (slot.type() instanceof ScalarType) {
      return ScalarEncoder.of(slot, new ScalarParsers(conventions, cells));
    }
    return slot.type() instanceof StructType
        ? new StructEncoder(slot, conventions, cells)
        : new ContainerEncoder(slot, conventions, cells);
  }

  /**
   * Writes a value that is not a null, or throws a {@link Misfit}.
   *
   * @return false, having written nothing, if it means NULL after all
   */
  public abstract boolean write(Tape tape, int token, RowSink sink);

  final void requireKind(int kind, Tape tape, int token) {
    if (tape.kind(token) != kind) {
      throw new Misfit(tape.text(token).quoted() + " does not fit " + slot.type().brief());
    }
  }
}
