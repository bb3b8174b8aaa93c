package io.tulip.cli.inspect;

import com.fasterxml.jackson.core.JsonGenerator;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Scalars;
import io.tulip.core.vector.Spellings;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import java.io.IOException;
import java.util.Base64;

/**
 * Writes values as JSON that reads back to the same values. Binary is Base64; dates, timestamps,
 * NaN and the infinities are strings; a map is an object, with its keys spelled as strings.
 */
public final class JsonValues {
  private final JsonGenerator json;
  private final boolean nullFields;

  /** {@code nullFields} says whether a struct's fields that are NULL are written. */
  public JsonValues(JsonGenerator json, boolean nullFields) {
    this.json = json;
    this.nullFields = nullFields;
  }

  /** Writes the value at an index. A row is a value of its columns' struct type. */
  public void write(Type type, Vector vector, int index) throws IOException {
    if (vector.isNull(index)) {
      json.writeNull();
    } else if (type instanceof StructType struct) {
      writeStruct(struct, (StructVector) vector, index);
    } else if (type instanceof ArrayType array) {
      writeArray(array, (ContainerVector) vector, index);
    } else if (type instanceof MapType map) {
      writeMap(map, (ContainerVector) vector, index);
    } else {
      writeScalar((ScalarType) type, vector, index);
    }
  }

  /** Writes a name and a value into an object that the caller has opened. */
  public void writeField(Field field, Vector vector, int index) throws IOException {
    if (nullFields || !vector.isNull(index)) {
      json.writeFieldName(field.name());
      write(field.type(), vector, index);
    }
  }

  private void writeStruct(StructType type, StructVector structs, int index) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < type.fields().size(); i++) {
      writeField(type.fields().get(i), structs.child(i), index);
    }
    json.writeEndObject();
  }

  private void writeArray(ArrayType type, ContainerVector arrays, int index) throws IOException {
    json.writeStartArray();
    for (int entry = arrays.offsets[index]; entry < arrays.offsets[index + 1]; entry++) {
      write(type.element(), arrays.child(0), entry);
    }
    json.writeEndArray();
  }

  private void writeMap(MapType type, ContainerVector maps, int index) throws IOException {
    json.writeStartObject();
    for (int entry = maps.offsets[index]; entry < maps.offsets[index + 1]; entry++) {
      json.writeFieldName(spell(type.key(), maps.child(0), entry));
      write(type.value(), maps.child(1), entry);
    }
    json.writeEndObject();
  }

  private void writeScalar(ScalarType type, Vector vector, int index) throws IOException {
    Kind kind = type.kind();
    if (kind == Kind.BOOLEAN) {
      json.writeBoolean(((ScalarVector) vector).values[index] != 0);
    } else if (kind.isInteger()) {
      json.writeNumber(((ScalarVector) vector).values[index]);
    } else if (kind == Kind.DECIMAL
        || (kind.isFloating() && Double.isFinite(((ScalarVector) vector).doubleAt(index)))) {
      json.writeNumber(spell(type, vector, index));
    } else {
      json.writeString(spell(type, vector, index));
    }
  }

  private static String spell(ScalarType type, Vector vector, int index) {
    Object value = Scalars.read(type, vector, index);
    return type.kind() == Kind.BINARY
        ? Base64.getEncoder().encodeToString((byte[]) value)
        : Spellings.spell(type, value);
  }
}
