package io.tulip.ingest.encode;

import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.Misfit;

/** Writes one field of a struct, at most once for each object. */
final class FieldEncoder {
  static final String TWO_VALUES = "the record has two values for this field";

  final ValueEncoder encoder;
  private final Tally tally;
  private long lastObject;

  FieldEncoder(Slot slot, Rules rules) {
    encoder = ValueEncoder.of(slot, rules);
    tally = rules.tally();
  }

  /** {@code object} numbers the struct's objects, so that nothing need be cleared between them. */
  void write(Tape tape, int token, RowSink sink, long object) {
    if (encoder.write(tape, token, sink)) {
      claim(object);
    }
  }

  /** Returns false, having written nothing, if the value is not of the field's type. */
  boolean tryWrite(Tape tape, int token, RowSink sink, long object) {
    if (encoder instanceof StructEncoder) {
      // Its fields have siblings of their own.
      boolean isObject = tape.kind(token) == Tape.OBJECT;
      if (isObject) {
        write(tape, token, sink, object);
      }
      return isObject;
    }
    int mark = tally.mark();
    try {
      // A sink cannot take back half of an array or a map.
      if (encoder instanceof ContainerEncoder && sink != DiscardingSink.INSTANCE) {
        encoder.write(tape, token, DiscardingSink.INSTANCE);
        tally.forgetSince(mark);
      }
      write(tape, token, sink, object);
      return true;
    } catch (Misfit misfit) {
      if (misfit.kind() != Misfit.Kind.TYPE) {
        throw misfit;
      }
      tally.forgetSince(mark);
      return false;
    }
  }

  void claim(long object) {
    if (lastObject == object) {
      throw new Misfit(TWO_VALUES);
    }
    lastObject = object;
  }
}
