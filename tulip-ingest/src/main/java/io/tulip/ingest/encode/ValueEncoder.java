package io.tulip.ingest.encode;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.Misfit;

/** Puts a tape's values into a sink, at one place of a schema. Not thread-safe. */
public abstract class ValueEncoder {
  final Slot slot;

  ValueEncoder(Slot slot) {
    this.slot = slot;
  }

  public static ValueEncoder of(Slot slot, Rules rules) {
    if (slot.type() instanceof ScalarType) {
      return ScalarEncoder.forShape(slot, rules);
    }
    return slot.type() instanceof StructType
        ? new StructEncoder(slot, rules)
        : new ContainerEncoder(slot, rules);
  }

  /**
   * Writes a value that is not a null, or throws a {@link Misfit}.
   *
   * @return false, having written nothing, if it means NULL after all
   */
  public abstract boolean write(Tape tape, int token, RowSink sink);

  final void requireKind(int kind, Tape tape, int token) {
    if (tape.kind(token) != kind) {
      throw new Misfit(
          Misfit.Kind.TYPE, tape.text(token).quoted() + " does not fit " + slot.type().brief());
    }
  }
}
