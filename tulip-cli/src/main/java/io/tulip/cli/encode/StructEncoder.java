package io.tulip.cli.encode;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import io.tulip.cli.records.RecordParser;
import io.tulip.cli.values.ColumnNames;
import io.tulip.cli.values.Conventions;
import io.tulip.cli.values.Misfit;
import io.tulip.cli.values.Text;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.StructType;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes an object as a struct, with its fields in ID order whatever the order of its keys. */
final class StructEncoder implements ValueEncoder {
  private static final int WIRE_TYPE_BITS = 0x0f;

  private final StructType type;
  private final ColumnNames names;
  private final Map<Integer, Slot> slotsById = new TreeMap<>();
  private final Slot[] slots;
  private final @Nullable Slot overflow;
  private final Map<String, Key> keys = new HashMap<>();
  private final WireBuffer unordered = new WireBuffer();
  private @Nullable Key firstKey;

  // The object being written.
  private long serial;
  private int lastId;
  private boolean ordered;

  /** A field, and where its value lies in the last object that had one. */
  private static final class Slot {
    final int id;
    final int wireType;
    final ValueEncoder encoder;
    long serial;
    int header;
    int start;
    int end;

    Slot(Field field, ValueEncoder encoder) {
      id = field.id();
      wireType = Wire.of(field.type());
      this.encoder = encoder;
    }
  }

  /** Keys mostly come in the same order, and checking a guess is quicker than a look-up. */
  private static final class Key {
    final SerializedString text;
    final Slot slot;
    @Nullable Key lastFollowedBy;

    Key(String text, Slot slot) {
      this.text = new SerializedString(text);
      this.slot = slot;
    }
  }

  StructEncoder(StructType type, Conventions conventions, boolean cells) {
    this.type = type;
    names = new ColumnNames(type);
    for (Field field : type.fields()) {
      slotsById.put(field.id(), new Slot(field, ValueEncoder.of(field.type(), conventions, cells)));
    }
    slots = slotsById.values().toArray(Slot[]::new);
    Field rest = names.overflow();
    overflow = rest == null ? null : slotsById.get(rest.id());
  }

  @Override
  public boolean write(RecordParser json, WireBuffer out) throws IOException {
    if (!ContainerEncoder.opens(json, JsonToken.START_OBJECT, type)) {
      return false;
    }
    int start = out.size();
    serial++;
    lastId = 0;
    ordered = true;
    if (overflow == null) {
      writeFields(json, null, out);
    } else {
      writeWithOverflow(json, overflow, out);
    }
    if (!ordered) {
      reorder(start, out);
    }
    out.writeStop();
    return true;
  }

  private void writeWithOverflow(RecordParser json, Slot slot, WireBuffer out) throws IOException {
    // The map's own encoder is in use if the record has a key of the map's name.
    ContainerEncoder rest =
        new ContainerEncoder((MapType) ColumnNames.OVERFLOW.type(), Conventions.UNSTATED, false);
    writeFields(json, rest, out);
    if (!rest.isEmpty()) {
      int header = out.size();
      out.writeField(lastId, slot.id, slot.wireType);
      int start = out.size();
      rest.writeEntries(out);
      written(slot, header, start, out);
    }
  }

  private void writeFields(RecordParser json, @Nullable ContainerEncoder rest, WireBuffer out)
      throws IOException {
    Key previous = null;
    while (true) {
      Key key = previous == null ? firstKey : previous.lastFollowedBy;
      if (key == null ? json.nextToken() == null : !json.nextFieldName(key.text)) {
        key = null;
      }
      if (json.currentToken() != JsonToken.FIELD_NAME) {
        return;
      }
      String name = json.currentName();
      try {
        key = key != null ? key : lookUp(name, previous);
        json.nextToken();
        if (key != null) {
          writeField(key.slot, json, out);
          previous = key;
        } else if (rest != null) {
          rest.addEntry(name, json);
        } else if (json.currentToken() != JsonToken.VALUE_NULL) {
          throw new Misfit("the schema has no such field");
        }
      } catch (Misfit misfit) {
        throw misfit.under(name);
      }
    }
  }

  private @Nullable Key lookUp(String name, @Nullable Key previous) {
    Key key = keys.get(name);
    if (key == null) {
      Text.requireWholeCharacters(name);
      Field field = names.find(name);
      if (field == null) {
        return null;
      }
      key = new Key(name, requireNonNull(slotsById.get(field.id())));
      keys.put(name, key);
    }
    if (previous == null) {
      firstKey = key;
    } else {
      previous.lastFollowedBy = key;
    }
    return key;
  }

  private void writeField(Slot slot, RecordParser json, WireBuffer out) throws IOException {
    int header = out.size();
    out.writeField(lastId, slot.id, slot.wireType);
    int start = out.size();
    if (!slot.encoder.write(json, out)) {
      out.resize(header);
      return;
    }
    if (slot.wireType == Wire.BOOL) {
      out.foldBoolean(header);
    }
    written(slot, header, start, out);
  }

  private void written(Slot slot, int header, int start, WireBuffer out) {
    if (slot.serial == serial) {
      throw new Misfit("the record has two values for this field");
    }
    slot.serial = serial;
    slot.header = header;
    slot.start = start;
    slot.end = out.size();
    ordered &= slot.id > lastId;
    lastId = slot.id;
  }

  private void reorder(int start, WireBuffer out) {
    unordered.clear();
    unordered.writeRaw(out.array(), start, out.size() - start);
    out.resize(start);
    int previousId = 0;
    for (Slot slot : slots) {
      if (slot.serial == serial) {
        // The old header has the type, which for a boolean is also the value.
        out.writeField(
            previousId, slot.id, unordered.array()[slot.header - start] & WIRE_TYPE_BITS);
        out.writeRaw(unordered.array(), slot.start - start, slot.end - slot.start);
        previousId = slot.id;
      }
    }
  }
}
