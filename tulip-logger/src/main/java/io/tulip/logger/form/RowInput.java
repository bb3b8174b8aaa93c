package io.tulip.logger.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Hands a struct's fields to code that asks for them in ID order. It knows no rule of evolution: on
 * anything but a plain row of the reader's own version it gives up, and {@link FormReader} has the
 * core's plan make such a row. That one is <em>vetted</em>, and its other fields are set aside.
 */
@Internal
public final class RowInput {

  @SuppressWarnings("StaticAssignmentOfThrowable") // It holds no state.
  private static final Irregular IRREGULAR = new Irregular();

  private final Cursor cursor = new Cursor();
  private final List<RawField> setAside = new ArrayList<>();
  private final Strings strings;
  private boolean vetted;
  private boolean forDisplay;
  private boolean hasMetadata;
  private int lastId;
  private int depth;

  /** Says only that the plan must look at the row, so it needs no message and no stack. */
  private static final class Irregular extends RuntimeException {
    private static final long serialVersionUID = 1;

    Irregular() {
      super(null, null, false, false);
    }
  }

  RowInput(Strings strings) {
    this.strings = strings;
  }

  /**
   * Reads a value that a form wrote, or that came from a vetted row.
   *
   * @param forDisplay whether bytes that are not UTF-8 read as U+FFFD, instead of being refused
   */
  public static Object readVetted(Form form, byte[] value, boolean forDisplay) {
    RowInput in = new RowInput(new Strings(1));
    in.forDisplay = forDisplay;
    in.start(value, 0, value.length, true);
    return form.read(in);
  }

  void start(byte[] row, int offset, int length, boolean vetted) {
    cursor.startRow(row, offset, length);
    setAside.clear();
    this.vetted = vetted;
    hasMetadata = false;
    depth = 0;
  }

  boolean hasMetadata() {
    return hasMetadata;
  }

  public Cursor cursor() {
    return cursor;
  }

  /** Starts a struct, and returns what {@link #leave} needs. */
  public long enter() {
    long outer = (long) setAside.size() << 32 | Integer.toUnsignedLong(lastId);
    lastId = 0;
    depth++;
    return outer;
  }

  /** Moves to a field's value, or returns false if the struct lacks the field. */
  public boolean at(int id, int wireType) {
    int valueStart = cursor.position() + 1;
    boolean found = true;
    if (wireType != Wire.BOOL && peek() == ((id - lastId) << 4 | wireType)) {
      lastId = id;
    } else {
      found = atAnyHeader(id, wireType);
      valueStart = cursor.position();
    }
    // Stored on either path, so that the JIT can hand it to the value's read in a register.
    cursor.moveTo(valueStart);
    return found;
  }

  /** Ends a struct, and returns its fields that nobody asked for. */
  public List<RawField> leave(long outer) {
    if (peek() != Wire.STOP) {
      seek(Integer.MAX_VALUE, Wire.STOP);
    }
    cursor.take(1);
    lastId = (int) outer;
    depth--;
    int first = (int) (outer >>> 32);
    return first == setAside.size() ? List.of() : takeSetAside(first);
  }

  /** Leaves the row to the plan unless the condition holds. */
  public void expect(boolean regular) {
    if (!regular) {
      throw IRREGULAR;
    }
  }

  public boolean readBoolean() {
    return cursor.readInteger(Wire.BOOL) != 0;
  }

  public byte readByte() {
    return (byte) cursor.readUnsignedByte();
  }

  public short readShort() {
    return (short) cursor.readInteger(Wire.I16);
  }

  public int readInt() {
    return cursor.readI32();
  }

  public long readLong() {
    return cursor.readI64();
  }

  public float readFloat() {
    double value = readDouble();
    expect(Double.compare((float) value, value) == 0);
    return (float) value;
  }

  public double readDouble() {
    return Double.longBitsToDouble(cursor.readFixed64());
  }

  /** Decodes bytes of the row. */
  String text(Slot slot, int start, int length) {
    String text = strings.decode(cursor.array(), start, length);
    // This search costs nothing in a Latin-1 string.
    if (text.indexOf('\uFFFD') >= 0 && !forDisplay) {
      requireUtf8(slot, text, start, length);
    }
    return text;
  }

  private void requireUtf8(Slot slot, String text, int start, int length) {
    byte[] encoded = text.getBytes(UTF_8);
    if (!Arrays.equals(encoded, 0, encoded.length, cursor.array(), start, start + length)) {
      throw new TulipException(
          slot
              + " holds bytes that are not UTF-8, which a String cannot; retype the field to binary");
    }
  }

  private int peek() {
    return cursor.remaining() > 0 ? cursor.array()[cursor.position()] & 0xff : Wire.STOP;
  }

  private boolean atAnyHeader(int id, int wireType) {
    int delta = id - lastId;
    int header = peek();
    if (wireType == Wire.BOOL && header >>> 4 == delta) {
      expect(cursor.readField(lastId) == Wire.BOOL);
      lastId = id;
      return true;
    }
    return header != Wire.STOP && header >>> 4 <= delta && seek(id, wireType);
  }

  private boolean seek(int id, int wireType) {
    while (true) {
      long mark = cursor.mark();
      int type = cursor.readField(lastId);
      if (type == Wire.STOP || cursor.fieldId() > id) {
        cursor.rewind(mark);
        return false;
      }
      lastId = cursor.fieldId();
      if (lastId == id) {
        expect(type == wireType);
        return true;
      }
      setAside(type);
    }
  }

  private void setAside(int type) {
    boolean isMetadata = depth == 1 && lastId == RowMetadata.FIELD.id();
    expect(vetted || (isMetadata && !hasMetadata));
    hasMetadata |= isMetadata;
    setAside.add(RawField.take(lastId, type, cursor));
  }

  private List<RawField> takeSetAside(int first) {
    List<RawField> own = setAside.subList(first, setAside.size());
    List<RawField> taken = List.copyOf(own);
    own.clear();
    return taken;
  }
}
