package io.tulip.logger.form;

import static java.util.Objects.requireNonNull;

import io.tulip.core.plan.Column;
import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Source;
import io.tulip.core.row.RowDecoder;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.Canonicalizer;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    write(plan.row().type(), columns, 0, originals, out);
    return out.toByteArray();
  }

  /** A field of the last row with values that no column shows and that could not be carried. */
  @Nullable String unkeptIn() {
    return unkeptIn;
  }

  private void write(
      Type type, Vector vector, int index, @Nullable Originals originals, WireBuffer out) {
    if (type instanceof StructType struct) {
      writeStruct(struct, (StructVector) vector, index, originals, out);
    } else if (type instanceof ContainerType container) {
      writeContainer(container, (ContainerVector) vector, index, originals, out);
    } else if (vector instanceof StructVector time) {
      out.writeTimestamp(time.scalar(0).values[index], (int) time.scalar(1).values[index]);
    } else {
      ScalarVector scalars = (ScalarVector) vector;
      switch (Wire.of(type)) {
        case Wire.BINARY ->
            out.writeBinary(scalars.bytes, scalars.startAt(index), scalars.lengthAt(index));
        case Wire.DOUBLE -> out.writeFixed64(scalars.values[index]);
        default -> out.writeInteger(Wire.of(type), scalars.values[index]);
      }
    }
  }

  private void writeStruct(
      StructType type,
      StructVector vector,
      int index,
      @Nullable Originals originals,
      WireBuffer out) {
    Map<Integer, RawField> unshown = requireNonNull(originals).fields.next();
    Map<Integer, RawField> fields = originals.sharesIds ? unshown : new TreeMap<>();
    for (int i = 0; i < type.fields().size(); i++) {
      // What a column shows as NULL, such as a value that a retype has no room for, stays as it is.
      if (vector.child(i).isNull(index)) {
        continue;
      }
      Field field = type.fields().get(i);
      Originals inner =
          removeSources(originals.struct.children().get(i), originals.sharesIds, unshown);
      WireBuffer value = WireBuffer.forRow();
      write(field.type(), vector.child(i), index, inner, value);
      fields.put(field.id(), new RawField(field.id(), Wire.of(field.type()), value.toByteArray()));
    }
    if (!originals.sharesIds && !unshown.isEmpty()) {
      unkeptIn = originals.path;
    }
    RawField.endStruct(out.size(), 0, List.copyOf(fields.values()), out);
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
      ContainerType type,
      ContainerVector vector,
      int index,
      @Nullable Originals originals,
      WireBuffer out) {
    List<ContainerType.Part> parts = type.parts();
    int[] wireTypes =
        parts.stream().mapToInt(part -> Wire.ofElement(part.type(), part.nullable())).toArray();
    int size = vector.offsets[index + 1] - vector.offsets[index];
    if (type instanceof MapType) {
      out.writeMap(size, wireTypes[0], wireTypes[1]);
    } else {
      out.writeList(size, wireTypes[0]);
    }
    for (int entry = vector.offsets[index]; entry < vector.offsets[index + 1]; entry++) {
      for (int i = 0; i < parts.size(); i++) {
        if (parts.get(i).nullable()) {
          writeBox(parts.get(i).type(), vector.child(i), entry, originals, out);
        } else {
          write(parts.get(i).type(), vector.child(i), entry, originals, out);
        }
      }
    }
  }

  private void writeBox(
      Type type, Vector vector, int index, @Nullable Originals originals, WireBuffer out) {
    if (!vector.isNull(index)) {
      int start = out.size();
      out.writeField(0, Wire.BOXED_ID, Wire.of(type));
      write(type, vector, index, originals, out);
      if (Wire.of(type) == Wire.BOOL) {
        out.foldBoolean(start);
      }
    }
    out.writeStop();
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
