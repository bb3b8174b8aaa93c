package io.tulip.spark.vector;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;

/** One entry of a vector of structs. */
final class StructValue extends InternalRow implements NestedValue {
  private static final long serialVersionUID = 1;

  private VectorColumn structs;
  private int index;

  StructValue(VectorColumn structs, int index) {
    this.structs = structs;
    this.index = index;
  }

  @Override
  public VectorColumn column(int ordinal) {
    return structs.getChild(ordinal);
  }

  @Override
  public int index(int ordinal) {
    return index;
  }

  @Override
  public int numFields() {
    return structs.childCount();
  }

  @Override
  public InternalRow copy() {
    return new GenericInternalRow(copies(numFields()));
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
