package io.tulip.logger.form;

import io.tulip.core.wire.RowSink;
import java.util.function.UnaryOperator;

/** See {@link Form#adapted}. Forms are records because the JIT folds a record's fields. */
record AdaptedForm(Form own, UnaryOperator<Object> toOwn, UnaryOperator<Object> fromOwn)
    implements Form {
  @Override
  public int wireType() {
    return own.wireType();
  }

  @Override
  public void write(Object value, RowSink out) {
    own.write(toOwn.apply(value), out);
  }

  @Override
  public Object read(RowInput in) {
    return fromOwn.apply(own.read(in));
  }
}
