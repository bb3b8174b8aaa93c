package io.tulip.core.encoding;

import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.WireBuffer;

/**
 * How an integer is made from its residual: {@code base + residual * step}, in wrapping arithmetic.
 * With {@code delta} that is added to the integer before it, or to {@code origin} for the first.
 *
 * @param width the bits in the largest residual
 */
record Scale(int width, long base, long step, boolean delta, long origin) {
  private static final int DELTA_FLAG = 0x80;

  static Scale read(Cursor in) {
    int flags = in.readUnsignedByte();
    int width = flags & ~DELTA_FLAG;
    if (width > Long.SIZE) {
      throw in.malformed("integers are " + width + " bits wide");
    }
    boolean delta = flags >= DELTA_FLAG;
    return new Scale(width, in.readI64(), in.readVarint(), delta, delta ? in.readI64() : 0);
  }

  void write(WireBuffer out) {
    out.writeByte(delta ? width | DELTA_FLAG : width);
    out.writeI64(base);
    out.writeVarint(step);
    if (delta) {
      out.writeI64(origin);
    }
  }

  int planeCount() {
    return (width + 7) >>> 3;
  }

  /** The width as packed: one load of 64 bits must cover a residual at any bit offset. */
  int packedWidth() {
    return width > 56 ? Long.SIZE : width;
  }

  long packedBytes(int count) {
    return ((long) count * packedWidth() + 7) >>> 3;
  }
}
