package io.tulip.logger.form;

import io.tulip.core.wire.Canonicalizer;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.Arrays;
import java.util.List;

/** A field as it lies on the wire. A boolean's value is one byte, as in a container. */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
public record RawField(int id, int wireType, byte[] value) {
  /** Takes the value that a cursor is at. */
  public static RawField take(int id, int wireType, Cursor cursor) {
    if (wireType == Wire.BOOL) {
      WireBuffer value = new WireBuffer();
      value.writeInteger(Wire.BOOL, cursor.readInteger(Wire.BOOL));
      return new RawField(id, wireType, value.toByteArray());
    }
    int start = cursor.position();
    cursor.skip(wireType, 1);
    return new RawField(id, wireType, Arrays.copyOfRange(cursor.array(), start, cursor.position()));
  }

  public Cursor cursor() {
    return new Cursor(value, 0, value.length);
  }

  public void write(int previousId, WireBuffer out) {
    int start = out.size();
    out.writeField(previousId, id, wireType);
    out.writeRaw(value, 0, value.length);
    if (wireType == Wire.BOOL) {
      out.foldBoolean(start);
    }
  }

  /** Ends the struct that began at {@code start}, with more fields put in their places. */
  static void endStruct(int start, int previousId, List<RawField> more, WireBuffer out) {
    boolean inOrder = true;
    for (int i = 0; i < more.size(); i++) {
      RawField field = more.get(i);
      inOrder &= field.id > previousId;
      field.write(previousId, out);
      previousId = field.id;
    }
    out.writeStop();
    if (!inOrder) {
      byte[] sorted = Canonicalizer.canonicalize(out.array(), start, out.size() - start);
      out.resize(start);
      out.writeRaw(sorted, 0, sorted.length);
    }
  }
}
