package io.tulip.logger.form;

import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes and reads one Java type as one type of a history's newest version. Immutable. */
public interface Form {
  int wireType();

  /** Refuses a value that the type cannot hold exactly. */
  void write(Object value, WireBuffer out);

  Object read(RowInput in);

  /** As above, into an object of this form if it is of a kind that can be filled again. */
  default Object read(RowInput in, Object reused) {
    return read(in);
  }

  /** This form for another Java type, given the conversions to and from its own. */
  default Form adapted(UnaryOperator<Object> toOwn, UnaryOperator<Object> fromOwn) {
    return new AdaptedForm(this, toOwn, fromOwn);
  }

  /** Writes a field with its header, unless it is NULL, and returns the last ID written. */
  default int writeField(int previousId, int id, @Nullable Object value, WireBuffer out) {
    if (value == null) {
      return previousId;
    }
    int start = out.size();
    out.writeField(previousId, id, wireType());
    write(value, out);
    if (wireType() == Wire.BOOL) {
      out.foldBoolean(start);
    }
    return id;
  }
}
