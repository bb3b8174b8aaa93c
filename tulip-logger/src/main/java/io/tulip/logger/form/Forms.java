package io.tulip.logger.form;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.wire.Wire;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.Function;

/** The forms of each type's natural Java class. */
public final class Forms {
  private Forms() {}

  /** The form of any type, given that of the struct in it. */
  public static Form of(Slot slot, Function<Slot, Form> structs) {
    if (slot.type() instanceof ArrayType) {
      return list(slot, of(slot.part(0), structs));
    }
    if (slot.type() instanceof MapType) {
      return map(slot, scalar(slot.part(0)), of(slot.part(1), structs));
    }
    return slot.type() instanceof StructType ? structs.apply(slot) : scalar(slot);
  }

  public static Form list(Slot slot, Form element) {
    return new ListForm(slot, new PartForm(slot, 0, element));
  }

  public static Form map(Slot slot, Form key, Form value) {
    return new MapForm(slot, new PartForm(slot, 0, key), new PartForm(slot, 1, value));
  }

  public static Form scalar(Slot slot) {
    ScalarType type = (ScalarType) slot.type();
    return switch (type.kind()) {
      case BOOLEAN -> new NumberForms.Bool(slot);
      case TINYINT -> new NumberForms.Whole(slot, Wire.I8, Byte.SIZE);
      case SMALLINT -> new NumberForms.Whole(slot, Wire.I16, Short.SIZE);
      case INT -> new NumberForms.Whole(slot, Wire.I32, Integer.SIZE);
      case BIGINT -> new NumberForms.Whole(slot, Wire.I64, Long.SIZE);
      case FLOAT -> new NumberForms.Floating(slot, true);
      case DOUBLE -> new NumberForms.Floating(slot, false);
      case DECIMAL -> new NumberForms.Decimal(slot, type);
      case STRING -> new TextForms.Unbounded(slot);
      case VARCHAR, CHAR -> new TextForms.Bounded(slot, type);
      case BINARY -> new TextForms.Binary(slot);
      case DATE -> new TimeForms.Day(slot);
      case TIMESTAMP -> new TimeForms.Moment(slot, type);
    };
  }

  /** The class of the values that a scalar's form reads. */
  public static Class<?> naturalClass(ScalarType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.class;
      case TINYINT -> Byte.class;
      case SMALLINT -> Short.class;
      case INT -> Integer.class;
      case BIGINT -> Long.class;
      case FLOAT -> Float.class;
      case DOUBLE -> Double.class;
      case DECIMAL -> BigDecimal.class;
      case STRING, VARCHAR, CHAR -> String.class;
      case BINARY -> byte[].class;
      case DATE -> LocalDate.class;
      case TIMESTAMP -> Instant.class;
    };
  }
}
