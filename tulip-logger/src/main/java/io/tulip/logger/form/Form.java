package io.tulip.logger.form;

import io.tulip.core.Internal;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.ValueWriter;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes and reads one Java type at one slot of a history's newest version. Immutable. */
@Internal
public interface Form extends ValueWriter<Object> {
  int wireType();

  Object read(RowInput in);

  /** As above, into an object of this form if it is of a kind that can be filled again. */
  default Object read(RowInput in, Object reused) {
    return read(in);
  }

  /** This form for another Java type, given the conversions to and from its own. */
  default Form adapted(UnaryOperator<Object> toOwn, UnaryOperator<Object> fromOwn) {
    return new AdaptedForm(this, toOwn, fromOwn);
  }

  /** Writes a field, unless it is NULL. */
  default void writeField(@Nullable Object value, RowSink sink) {
    if (value != null) {
      write(value, sink);
    }
  }
}
