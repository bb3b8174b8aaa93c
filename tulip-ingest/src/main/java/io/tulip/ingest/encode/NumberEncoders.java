package io.tulip.ingest.encode;

import io.tulip.core.scalar.FloatingDomain;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.sink.Slot;
import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import io.tulip.core.wire.RowSink;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.Misfit;

/** The {@link ScalarEncoder}s of numbers. */
final class NumberEncoders {
  private NumberEncoders() {}

  private abstract static class Numbers extends ScalarEncoder {
    Numbers(Slot slot, Rules rules) {
      super(slot, rules);
    }

    final Numeral parse(TextSlice text) {
      if (parsers.parseNumber(text)) {
        return parsers.numeral;
      }
      throw parsers.isUnclearNumber(text)
          ? new Misfit(
              "the comma in %s may group digits or start the fraction; pass --decimal-mark point, comma or, for text, none"
                  .formatted(text.quoted()))
          : misfit(text, "");
    }
  }

  static final class Integers extends Numbers {
    Integers(Slot slot, Rules rules) {
      super(slot, rules);
    }

    @Override
    public boolean write(Tape tape, int token, RowSink sink) {
      if (writeTyped(tape, token, sink)) {
        return true;
      }
      TextSlice text = unlessBlank(tape, token);
      if (text == null) {
        return false;
      }
      requireUnquoted(tape, token, text);
      long small = Numeral.smallInteger(text);
      return require(
          small != Numeral.NOT_SMALL ? slot.writeLong(small, sink) : writeOther(text, sink), text);
    }

    private boolean writeOther(TextSlice text, RowSink sink) {
      Numeral number = parse(text);
      return number.isLong()
          ? slot.writeLong(number.toLong(), sink)
          : slot.writeDecimal(number.toBigDecimal(), sink);
    }
  }

  static final class Floats extends Numbers {
    private final boolean isSingle;

    Floats(Slot slot, Rules rules) {
      super(slot, rules);
      isSingle = ((FloatingDomain) slot.domain()).isSingle();
    }

    @Override
    public boolean write(Tape tape, int token, RowSink sink) {
      if (writeTyped(tape, token, sink)) {
        return true;
      }
      TextSlice text = unlessBlank(tape, token);
      if (text == null) {
        return false;
      }
      if (Numeral.isNonFinite(text)) {
        return slot.writeDouble(Double.parseDouble(text.toString()), sink);
      }
      requireUnquoted(tape, token, text);
      Numeral number = parse(text);
      return require(
          isSingle
              ? number.fitsFloat() && slot.writeDouble(number.toFloat(), sink)
              : number.fitsDouble() && slot.writeDouble(number.toDouble(), sink),
          text);
    }
  }

  static final class Decimals extends Numbers {
    private final ScalarType type;

    Decimals(Slot slot, Rules rules) {
      super(slot, rules);
      type = (ScalarType) slot.type();
    }

    @Override
    public boolean write(Tape tape, int token, RowSink sink) {
      if (writeTyped(tape, token, sink)) {
        return true;
      }
      TextSlice text = unlessBlank(tape, token);
      if (text == null) {
        return false;
      }
      requireUnquoted(tape, token, text);
      Numeral number = parse(text);
      return require(
          (!type.isWideDecimal() && number.isPlainly(type.precision(), type.scale()))
              ? slot.writeLong(number.unscaled(type.scale()), sink)
              : slot.writeDecimal(number.toBigDecimal(), sink),
          text);
    }
  }
}
