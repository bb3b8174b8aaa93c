package io.tulip.spark.vector;

import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;

/** A stretch of a vector: an array's elements, or a map's keys or values. */
final class ArrayValue extends ArrayData implements NestedValue {
  private static final long serialVersionUID = 1;

  private VectorColumn elements;
  private int from;
  private int size;

  ArrayValue(VectorColumn elements, int from, int size) {
    this.elements = elements;
    this.from = from;
    this.size = size;
  }

  @Override
  public VectorColumn column(int ordinal) {
    return elements;
  }

  @Override
  public int index(int ordinal) {
    return from + ordinal;
  }

  @Override
  public int numElements() {
    return size;
  }

  @Override
  public Object[] array() {
    return copies(size);
  }

  @Override
  public ArrayData copy() {
    return new GenericArrayData(array());
  }

  @Override
  public void setNullAt(int ordinal) {
    throw NestedValue.unsupported();
  }

  @Override
  public void update(int ordinal, Object value) {
    throw NestedValue.unsupported();
  }
}
