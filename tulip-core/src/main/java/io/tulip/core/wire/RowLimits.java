package io.tulip.core.wire;

import io.tulip.core.Internal;
import io.tulip.core.Limits;
import io.tulip.core.TulipException;

/** Holds a row to the limits on its bytes and its values, without allocating for either. */
@Internal
public final class RowLimits {
  private final Cursor in;
  private int values;

  private RowLimits(Cursor in) {
    this.in = in;
  }

  public static void check(byte[] row, int offset, int length) {
    // A value takes a byte at least, so nearly every row is too short to need counting.
    if (length > Limits.MAX_VALUES) {
      if (length > Limits.MAX_ROW_BYTES) {
        throw WireBuffer.rowTooLarge();
      }
      new RowLimits(new Cursor(row, offset, length)).countInside(Wire.STRUCT, 0);
    }
  }

  private void count(int type, int depth) {
    if (++values > Limits.MAX_VALUES) {
      throw new TulipException(
          "a row has more than the limit of " + Limits.MAX_VALUES + " values; split it");
    }
    if (type >= Wire.LIST && type <= Wire.STRUCT) {
      in.checkDepth(depth);
      countInside(type, depth);
    } else {
      in.skip(type, depth);
    }
  }

  private void countInside(int type, int depth) {
    if (type == Wire.STRUCT) {
      for (int field = in.readField(0), id; field != Wire.STOP; field = in.readField(id)) {
        id = in.fieldId();
        count(field, depth + 1);
      }
      return;
    }
    int size = type == Wire.MAP ? in.readMap() : in.readList();
    int key = in.keyType();
    for (int element = in.elementType(); size > 0; size--) {
      if (type == Wire.MAP) {
        count(key, Wire.elementDepth(depth, key));
      }
      count(element, Wire.elementDepth(depth, element));
    }
  }
}
