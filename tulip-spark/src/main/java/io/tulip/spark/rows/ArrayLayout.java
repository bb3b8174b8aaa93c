package io.tulip.spark.rows;

import io.tulip.spark.vector.VectorColumn;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Arrays, or the keys or the values of maps. Each starts with its length. */
final class ArrayLayout extends UnsafeLayout {
  private final UnsafeLayout elements;
  private final int part;
  private final int slotBytes;
  private final Places present = new Places();
  private int[] offsets = {};

  /** {@code part} says which child of a container's vector has the elements. */
  ArrayLayout(DataType element, int part) {
    this.part = part;
    elements = of(element);
    slotBytes = elements.isInline ? element.defaultSize() : Long.BYTES;
  }

  @Override
  void load(ColumnVector vector, int count) {
    VectorColumn column = loadNulls(vector);
    offsets = column.offsets();
    elements.load(column.getChild(part), offsets[count]);
    long[] sizes = sizesFor(count);
    for (int i = 0; i < count; i++) {
      long size = fixedBytes(offsets[i + 1] - offsets[i]);
      for (int element = offsets[i]; element < offsets[i + 1] && !elements.isInline; element++) {
        size += padded(elements.sizes[element]);
      }
      sizes[i] = size;
    }
    zeroSizesOfNulls(count);
  }

  @Override
  void write(Places arrays, int shift, byte[] out) {
    present.clear(0);
    for (int i = 0; i < arrays.count; i++) {
      int first = offsets[arrays.entries[i]];
      placeElements(first, offsets[arrays.entries[i] + 1] - first, arrays.offsets[i] + shift, out);
    }
    elements.write(present, 0, out);
  }

  private void placeElements(int first, int length, int start, byte[] out) {
    NativeOrder.putLong(out, start, length);
    present.reserve(length);
    int slot = start + Long.BYTES + nullBytes(length);
    int end = (int) fixedBytes(length);
    for (int i = 0; i < length; i++, slot += slotBytes) {
      int element = first + i;
      if (elements.mayHaveNulls && elements.nulls[element]) {
        NativeOrder.setBit(out, start + Long.BYTES, i);
      } else if (elements.isInline) {
        present.add(element, slot);
      } else {
        NativeOrder.putLong(out, slot, reference(end, elements.sizes[element]));
        present.add(element, start + end);
        end += (int) padded(elements.sizes[element]);
      }
    }
  }

  private long fixedBytes(int length) {
    return Long.BYTES + nullBytes(length) + padded((long) length * slotBytes);
  }
}
