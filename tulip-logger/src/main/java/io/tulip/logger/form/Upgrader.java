package io.tulip.logger.form;

import static java.util.Objects.requireNonNull;

import io.tulip.core.plan.Column;
import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Source;
import io.tulip.core.row.RowDecoder;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.sink.Slot;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.Canonicalizer;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a row of any version as a canonical one of the newest. The core's plan gives each
 * column's value, and the fields that no column shows are carried over as they are.
 */
final class Upgrader {
  private final Plan plan;
  private final RowDecoder decoder;
  private @Nullable String unkeptIn;

  /**
   * The structs under one field as they came, in the order in which they are written again.
   *
   * @param sharesIds whether their IDs mean the same in the new row, so that fields can be carried
   */
  private record Originals(
      String path, Source struct, boolean sharesIds, Iterator<Map<Integer, RawField>> fields) {}

  Upgrader(History history) {
    plan = Plan.of(View.of(history));
    // Unknown IDs are carried over, so there is no loss to report.
    decoder = new RowDecoder(plan, (structPath, id, values) -> {});
  }

  byte[] upgrade(byte[] row, int offset, int length) {
    StructVector columns = decoder.decode(row, offset, length);
    byte[] canonical = Canonicalizer.canonicalize(row, offset, length);
    WireBuffer out = WireBuffer.forRow();
    unkeptIn = null;
    Originals originals =
        originals("", plan.row(), true, new Cursor(canonical, 0, canonical.length));
    write(Slot.root((StructType) plan.row().type()), columns, 0, originals, out.sink());
    return out.toByteArray();
  }

  /** A field of the last row with values that no column shows and that could not be carried. */
  @Nullable String unkeptIn() {
    return unkeptIn;
  }

  private void write(
      Slot slot, Vector vector, int index, @Nullable Originals originals, RowSink sink) {
    if (vector.isNull(index)) {
      slot.writeNull(sink);
    } else if (slot.type() instanceof StructType) {
      writeStruct(slot, (StructVector) vector, index, requireNonNull(originals), sink);
    } else if (vector instanceof ContainerVector container) {
      writeContainer(slot, container, index, originals, sink);
    } else if (vector instanceof StructVector time) {
      slot.writeTicks(time.scalar(0).values[index], (int) time.scalar(1).values[index], sink);
    } else if (slot.wireType() == Wire.BINARY) {
      slot.writeBytes(((ScalarVector) vector).bytesAt(index), sink);
    } else {
      slot.writeStored(((ScalarVector) vector).values[index], sink);
    }
  }

  private void writeStruct(
      Slot slot, StructVector vector, int index, Originals originals, RowSink sink) {
    Map<Integer, RawField> unshown = originals.fields.next();
    List<Field> fields = ((StructType) slot.type()).fields();
    slot.beginStruct(sink);
    for (int i = 0; i < fields.size(); i++) {
      // What a column shows as NULL, such as a value that a retype has no room for, stays as it is.
      if (!vector.child(i).isNull(index)) {
        Originals inner =
            removeSources(originals.struct.children().get(i), originals.sharesIds, unshown);
        write(slot.of(fields.get(i)), vector.child(i), index, inner, sink);
      }
    }
    if (originals.sharesIds) {
      unshown.values().forEach(field -> field.write(sink));
    } else if (!unshown.isEmpty()) {
      unkeptIn = originals.path;
    }
    slot.endStruct(sink);
  }

  /** Returns the structs inside the source that wins, if it has any. */
  private static @Nullable Originals removeSources(
      Column column, boolean sharesIds, Map<Integer, RawField> fields) {
    Originals inner = null;
    boolean found = false;
    for (Source source : column.sources()) {
      RawField raw = fields.remove(source.id());
      if (raw != null && !found && source.type().innerStruct() != null) {
        inner = originals(column.path(), source, sharesIds, raw.cursor());
      }
      found |= raw != null;
    }
    return inner;
  }

  private void writeContainer(
      Slot slot, ContainerVector vector, int index, @Nullable Originals originals, RowSink sink) {
    List<Slot> parts = IntStream.range(0, vector.childCount()).mapToObj(slot::part).toList();
    int size = vector.offsets[index + 1] - vector.offsets[index];
    if (slot.type() instanceof MapType) {
      slot.beginMap(size, parts.get(0), parts.get(1), sink);
    } else {
      slot.beginArray(size, parts.get(0), sink);
    }
    for (int entry = vector.offsets[index]; entry < vector.offsets[index + 1]; entry++) {
      for (int i = 0; i < parts.size(); i++) {
        write(parts.get(i), vector.child(i), entry, originals, sink);
      }
    }
    slot.endContainer(sink);
  }

  private static Originals originals(String path, Source source, boolean sharesIds, Cursor cursor) {
    List<Map<Integer, RawField>> structs = new ArrayList<>();
    collect(source, cursor, structs);
    while (source.boxed() || source.isContainer()) {
      source = source.children().get(source.children().size() - 1).sources().get(0);
    }
    return new Originals(path, source, sharesIds && source.sharesIds(), structs.iterator());
  }

  private static void collect(Source source, Cursor cursor, List<Map<Integer, RawField>> structs) {
    if (source.type().innerStruct() == null) {
      cursor.skip(source.wireType(), 1);
    } else if (source.isContainer()) {
      int size = source.wireType() == Wire.MAP ? cursor.readMap() : cursor.readList();
      for (int i = 0; i < size; i++) {
        source.children().forEach(part -> collect(part.sources().get(0), cursor, structs));
      }
    } else if (source.boxed()) {
      RawField value = split(cursor).get(Wire.BOXED_ID);
      if (value != null) {
        collect(source.children().get(0).sources().get(0), value.cursor(), structs);
      }
    } else {
      structs.add(split(cursor));
    }
  }

  private static Map<Integer, RawField> split(Cursor struct) {
    Map<Integer, RawField> fields = new TreeMap<>();
    for (int id = 0, type; (type = struct.readField(id)) != Wire.STOP; ) {
      id = struct.fieldId();
      fields.put(id, RawField.take(id, type, struct));
    }
    return fields;
  }
}
