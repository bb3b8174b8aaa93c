package io.tulip.logger.form;

import io.tulip.core.schema.ScalarType;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The forms of booleans and numbers. */
final class NumberForms {
  private NumberForms() {}

  record Bool(Slot slot) implements Form {
    @Override
    public int wireType() {
      return Wire.BOOL;
    }

    @Override
    public void write(Object value, WireBuffer out) {
      out.writeInteger(Wire.BOOL, slot.expect(Boolean.class, value) ? 1 : 0);
    }

    @Override
    public Object read(RowInput in) {
      return in.readBoolean();
    }
  }

  record Whole(Slot slot, int wireType, int bits) implements Form {
    @Override
    public void write(Object value, WireBuffer out) {
      if (!(value instanceof Long
          || value instanceof Integer
          || value instanceof Short
          || value instanceof Byte)) {
        throw slot.wrongClass("an integer", value);
      }
      long number = ((Number) value).longValue();
      if (number << -bits >> -bits != number) {
        throw slot.cannotHold(number);
      }
      out.writeInteger(wireType, number);
    }

    @Override
    public Object read(RowInput in) {
      return switch (wireType) {
        case Wire.I8 -> in.readByte();
        case Wire.I16 -> in.readShort();
        case Wire.I32 -> in.readInt();
        default -> in.readLong();
      };
    }
  }

  record Floating(Slot slot, boolean single) implements Form {
    @Override
    public int wireType() {
      return Wire.DOUBLE;
    }

    @Override
    public void write(Object value, WireBuffer out) {
      double number =
          value instanceof Float narrow ? narrow.doubleValue() : slot.expect(Double.class, value);
      if (single && Double.compare((float) number, number) != 0) {
        throw slot.cannotHold(number);
      }
      out.writeDouble(number);
    }

    @Override
    public Object read(RowInput in) {
      if (single) {
        return in.readFloat();
      }
      return in.readDouble();
    }
  }

  record Decimal(Slot slot, ScalarType type) implements Form {
    @Override
    public int wireType() {
      return Wire.of(type);
    }

    @Override
    public void write(Object value, WireBuffer out) {
      BigDecimal given = slot.expect(BigDecimal.class, value);
      BigDecimal digits = given.scale() == type.scale() ? given : given.stripTrailingZeros();
      if (!fits(digits)) {
        throw slot.cannotHold(given);
      }
      BigInteger unscaled = digits.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
      if (type.isWideDecimal()) {
        out.writeBinary(unscaled.toByteArray());
      } else {
        out.writeI64(unscaled.longValueExact());
      }
    }

    @Override
    public Object read(RowInput in) {
      BigDecimal value;
      if (type.isWideDecimal()) {
        byte[] unscaled = in.cursor().readBinary();
        in.expect(unscaled.length > 0);
        value = new BigDecimal(new BigInteger(unscaled), type.scale());
      } else {
        value = BigDecimal.valueOf(in.readLong(), type.scale());
      }
      in.expect(fits(value));
      return value;
    }

    private boolean fits(BigDecimal value) {
      long wholeDigits = (long) value.precision() - value.scale();
      return value.signum() == 0
          || (value.scale() <= type.scale() && wholeDigits <= type.precision() - type.scale());
    }
  }
}
