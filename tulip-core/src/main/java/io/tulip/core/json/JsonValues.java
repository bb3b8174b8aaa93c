package io.tulip.core.json;

import com.fasterxml.jackson.core.JsonFactory;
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
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Writes values as JSON that reads back to the same values. Binary is Base64; dates, timestamps,
 * NaN and the infinities are strings; a map is an object, with its keys spelled as strings.
 */
public final class JsonValues {
  private final StringWriter text = new StringWriter();
  private final boolean nullFields;
  private JsonGenerator json = newGenerator();

  /** {@code nullFields} says whether a struct's fields that are NULL are written. */
  public JsonValues(boolean nullFields) {
    this.nullFields = nullFields;
  }

  /** The object that these fields make at an index, given a vector for each. */
  public String object(List<Field> fields, IntFunction<Vector> vectors, int index) {
    try {
      writeObject(fields, vectors, index);
      json.flush();
      return text.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      text.getBuffer().setLength(0);
      if (!json.getOutputContext().inRoot()) {
        // A column failed to load, and left an object open.
        json = newGenerator();
      }
    }
  }

  private JsonGenerator newGenerator() {
    try {
      return new JsonFactory().createGenerator(text).setRootValueSeparator(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void write(Type type, Vector vector, int index) throws IOException {
    if (vector.isNull(index)) {
      json.writeNull();
    } else if (type instanceof StructType struct) {
      writeObject(struct.fields(), ((StructVector) vector)::child, index);
    } else if (type instanceof ArrayType array) {
      writeArray(array, (ContainerVector) vector, index);
    } else if (type instanceof MapType map) {
      writeMap(map, (ContainerVector) vector, index);
    } else {
      writeScalar((ScalarType) type, vector, index);
    }
  }

  private void writeObject(List<Field> fields, IntFunction<Vector> vectors, int index)
      throws IOException {
    json.writeStartObject();
    for (int i = 0; i < fields.size(); i++) {
      Vector vector = vectors.apply(i);
      if (nullFields || !vector.isNull(index)) {
        json.writeFieldName(fields.get(i).name());
        write(fields.get(i).type(), vector, index);
      }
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
