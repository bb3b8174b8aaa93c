package io.tulip.udf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.tulip.core.row.Trailer;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.wire.Canonicalizer;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import org.apache.hadoop.io.BytesWritable;

/** Shows wire values with no history: a struct's keys are its IDs, and nothing is converted. */
final class WireJson {
  private static final JsonFactory JSON = new JsonFactory();
  private static final ScalarType DOUBLE = ScalarType.of(ScalarType.Kind.DOUBLE);

  private WireJson() {}

  /** A cursor at the canonical form of a row, whose checksum is verified. */
  static Cursor open(BytesWritable row) {
    BareRowReader.verify(row, new Trailer());
    byte[] canonical = Canonicalizer.canonicalize(row.getBytes(), 0, row.getLength());
    return new Cursor(canonical, 0, canonical.length);
  }

  /** A scalar as plain text, and anything else as JSON. */
  static String text(int type, Cursor cursor) {
    return switch (type) {
      case Wire.STRUCT, Wire.LIST, Wire.SET, Wire.MAP -> json(type, cursor);
      case Wire.BINARY -> utf8OrBase64(cursor.readBinary());
      case Wire.DOUBLE -> DOUBLE.domain().spell(Double.longBitsToDouble(cursor.readFixed64()));
      case Wire.UUID ->
          new UUID(Long.reverseBytes(cursor.readFixed64()), Long.reverseBytes(cursor.readFixed64()))
              .toString();
      case Wire.BOOL -> Boolean.toString(cursor.readInteger(type) != 0);
      default -> Long.toString(cursor.readInteger(type));
    };
  }

  private static String json(int type, Cursor cursor) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(type, cursor, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(int type, Cursor cursor, JsonGenerator json) throws IOException {
    switch (type) {
      case Wire.STRUCT -> {
        json.writeStartObject();
        for (int id = 0, field; (field = cursor.readField(id)) != Wire.STOP; ) {
          id = cursor.fieldId();
          json.writeFieldId(id);
          write(field, cursor, json);
        }
        json.writeEndObject();
      }
      case Wire.LIST, Wire.SET -> {
        json.writeStartArray();
        for (int left = cursor.readList(), element = cursor.elementType(); left > 0; left--) {
          write(element, cursor, json);
        }
        json.writeEndArray();
      }
      case Wire.MAP -> {
        json.writeStartObject();
        for (int left = cursor.readMap(), key = cursor.keyType(), value = cursor.elementType();
            left > 0;
            left--) {
          json.writeFieldName(key(key, cursor));
          write(value, cursor, json);
        }
        json.writeEndObject();
      }
      case Wire.BINARY, Wire.UUID -> json.writeString(text(type, cursor));
      case Wire.DOUBLE -> {
        String number = text(type, cursor);
        json.writeRawValue(
            Double.isFinite(Double.parseDouble(number)) ? number : '"' + number + '"');
      }
      default -> json.writeRawValue(text(type, cursor));
    }
  }

  /** No Tulip type has keys with parts. As JSON, their escapes would double at each level. */
  private static String key(int type, Cursor cursor) {
    if (type <= Wire.BINARY || type == Wire.UUID) {
      return text(type, cursor);
    }
    int start = cursor.position();
    cursor.skip(type, 1);
    return HexFormat.of().formatHex(cursor.array(), start, cursor.position());
  }

  private static String utf8OrBase64(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException notText) {
      return "base64:" + Base64.getEncoder().encodeToString(bytes);
    }
  }
}
