package io.tulip.ingest.encode;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.MapType;
import io.tulip.core.sink.DistinctKeys;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.Misfit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an array as an array, or an object as a map. */
final class ContainerEncoder extends ValueEncoder {
  private final @Nullable ValueEncoder keys;
  private final ValueEncoder values;
  private final DistinctKeys written = new DistinctKeys();

  ContainerEncoder(Slot slot, Rules rules) {
    super(slot);
    boolean isMap = slot.type() instanceof MapType;
    keys = isMap ? ValueEncoder.of(slot.part(0), rules.forKeys()) : null;
    values = ValueEncoder.of(slot.part(isMap ? 1 : 0), rules);
  }

  @Override
  public boolean write(Tape tape, int token, RowSink sink) {
    requireKind(keys == null ? Tape.ARRAY : Tape.OBJECT, tape, token);
    int end = tape.after(token);
    if (keys == null) {
      slot.beginArray(tape.size(token), values.slot, sink);
      for (int element = token + 1; element < end; element = tape.after(element)) {
        writeValue(tape, element, sink);
      }
    } else {
      beginMap(tape.size(token), sink);
      for (int key = token + 1; key < end; key = tape.after(key + 1)) {
        writeEntry(tape, key, sink);
      }
    }
    slot.endContainer(sink);
    return true;
  }

  /** Writes a map of only some of an object's keys. */
  void writeMap(Tape tape, List<Integer> chosen, RowSink sink) {
    beginMap(chosen.size(), sink);
    chosen.forEach(key -> writeEntry(tape, key, sink));
    slot.endContainer(sink);
  }

  private void beginMap(int size, RowSink sink) {
    written.clear();
    slot.beginMap(size, requireNonNull(keys).slot, values.slot, sink);
  }

  private void writeEntry(Tape tape, int key, RowSink sink) {
    ValueEncoder encoder = requireNonNull(keys);
    try {
      encoder.write(tape, key, sink);
      if (!written.add(tape, (from, stored) -> encoder.write(from, key, stored))) {
        throw new Misfit(Misfit.Kind.REPEAT, "the record has two values for this key");
      }
      writeValue(tape, key + 1, sink);
    } catch (Misfit misfit) {
      throw misfit.under(tape.name(key));
    }
  }

  private void writeValue(Tape tape, int token, RowSink sink) {
    boolean isWritten = tape.kind(token) != Tape.NULL && values.write(tape, token, sink);
    if (!isWritten && !values.slot.writeNull(sink)) {
      throw new Misfit(Misfit.Kind.TYPE, "a null does not fit " + slot.type().brief());
    }
  }
}
