package io.tulip.logger.form;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.vector.Scalars;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;

/** The forms of text and binary. */
final class TextForms {
  private TextForms() {}

  record Unbounded(Slot slot) implements Form {
    @Override
    public int wireType() {
      return Wire.BINARY;
    }

    @Override
    public void write(Object value, WireBuffer out) {
      writeText(slot, slot.expect(String.class, value), out);
    }

    @Override
    public Object read(RowInput in) {
      return in.readString(slot);
    }
  }

  record Bounded(Slot slot, ScalarType type) implements Form {
    @Override
    public int wireType() {
      return Wire.BINARY;
    }

    @Override
    public void write(Object value, WireBuffer out) {
      String text = slot.expect(String.class, value);
      int end = text.length();
      while (isPadded() && end > 0 && text.charAt(end - 1) == ' ') {
        end--;
      }
      if (text.codePointCount(0, end) > type.precision()) {
        throw slot.cannotHold("'" + text + "'");
      }
      writeText(slot, text.substring(0, end), out);
    }

    @Override
    public Object read(RowInput in) {
      Cursor cursor = in.cursor();
      int length = cursor.readLength();
      int start = cursor.take(length);
      byte[] bytes = cursor.array();
      in.expect(Scalars.characterCount(bytes, start, length) <= type.precision());
      in.expect(!isPadded() || Scalars.unpaddedLength(bytes, start, length) == length);
      return in.text(slot, start, length);
    }

    private boolean isPadded() {
      return type.kind() == ScalarType.Kind.CHAR;
    }
  }

  record Binary(Slot slot) implements Form {
    @Override
    public int wireType() {
      return Wire.BINARY;
    }

    @Override
    public void write(Object value, WireBuffer out) {
      out.writeBinary(slot.expect(byte[].class, value));
    }

    @Override
    public Object read(RowInput in) {
      return in.cursor().readBinary();
    }
  }

  private static void writeText(Slot slot, String text, WireBuffer out) {
    if (!Utf8.write(text, out)) {
      throw slot.cannotHold("half of a surrogate pair");
    }
  }
}
