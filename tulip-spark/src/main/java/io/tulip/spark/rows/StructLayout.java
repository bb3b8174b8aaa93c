package io.tulip.spark.rows;

import io.tulip.core.wire.Bytes;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Structs, and whole rows. */
final class StructLayout extends UnsafeLayout {
  private final UnsafeLayout[] fields;
  private final int fixedBytes;
  private final Places holders = new Places();
  private final Places bodies = new Places();

  // By entry: how much of the struct has been placed, and its current word of NULL bits.
  private int[] ends = {};
  private long[] nullBits = {};

  StructLayout(UnsafeLayout[] fields) {
    this.fields = fields;
    fixedBytes = slotOf(fields.length);
  }

  @Override
  void load(ColumnVector vector, int count) {
    loadFields(loadNulls(vector)::getChild, count);
    zeroSizesOfNulls(count);
  }

  void loadFields(IntFunction<ColumnVector> vectors, int count) {
    if (ends.length < count) {
      ends = new int[Bytes.grownLength(ends.length, count)];
      nullBits = new long[ends.length];
    }
    Arrays.fill(ends, 0, count, fixedBytes);
    long[] sizes = sizesFor(count);
    Arrays.fill(sizes, 0, count, fixedBytes);
    for (int index = 0; index < fields.length; index++) {
      UnsafeLayout field = fields[index];
      field.load(vectors.apply(index), count);
      if (!field.isInline) {
        for (int i = 0; i < count; i++) {
          sizes[i] += field.roomInStruct(i);
        }
      }
    }
  }

  @Override
  void write(Places structs, int shift, byte[] out) {
    boolean hasNulls = false;
    for (int index = 0; index < fields.length; index++) {
      UnsafeLayout field = fields[index];
      Places present = field.mayHaveNulls ? siftNulls(index, structs) : structs;
      if (field.isInline) {
        field.write(present, shift + slotOf(index), out);
      } else {
        placeBodies(index, field.isWideDecimal ? structs : present, shift, out);
        field.write(bodies, 0, out);
      }
      hasNulls |= field.mayHaveNulls;
      if (hasNulls && ((index + 1) % Long.SIZE == 0 || index + 1 == fields.length)) {
        flushNullBits(structs, shift + index / Long.SIZE * Long.BYTES, out);
      }
    }
  }

  /** Sets a field's NULL bits, and returns the structs in which it has a value. */
  private Places siftNulls(int index, Places structs) {
    boolean[] nulls = fields[index].nulls;
    holders.clear(structs.count);
    int count = 0;
    for (int i = 0; i < structs.count; i++) {
      int entry = structs.entries[i];
      int isNull = nulls[entry] ? 1 : 0;
      nullBits[entry] |= (long) isNull << index;
      // A NULL is overwritten by the next struct, which spares a branch that would mispredict.
      holders.set(count, entry, structs.offsets[i]);
      count += 1 - isNull;
    }
    holders.count = count;
    return holders;
  }

  /** Writes a field's slots, and lists where its bodies go. */
  private void placeBodies(int index, Places structs, int shift, byte[] out) {
    UnsafeLayout field = fields[index];
    int slot = slotOf(index);
    bodies.clear(structs.count);
    for (int i = 0; i < structs.count; i++) {
      int entry = structs.entries[i];
      int start = structs.offsets[i] + shift;
      int end = ends[entry];
      NativeOrder.putLong(out, start + slot, reference(end, field.sizes[entry]));
      bodies.set(i, entry, start + end);
      ends[entry] = end + (int) field.roomInStruct(entry);
    }
    bodies.count = structs.count;
  }

  private void flushNullBits(Places structs, int shift, byte[] out) {
    for (int i = 0; i < structs.count; i++) {
      NativeOrder.putLong(out, structs.offsets[i] + shift, nullBits[structs.entries[i]]);
      nullBits[structs.entries[i]] = 0;
    }
  }

  private int slotOf(int index) {
    return nullBytes(fields.length) + index * Long.BYTES;
  }
}
