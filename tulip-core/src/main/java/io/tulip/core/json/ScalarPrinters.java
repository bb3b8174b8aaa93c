package io.tulip.core.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.tulip.core.scalar.Domain;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.text.Numeral;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Scalars;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.WireBuffer;
import java.util.Base64;

/** Scalars as JSON. They are spelled as their domains spell them, but mostly without an object. */
final class ScalarPrinters {
  private static final long TRUE = Bytes.loadLong("true".getBytes(UTF_8), 0, 4);
  private static final long FALSE = Bytes.loadLong("false".getBytes(UTF_8), 0, 5);
  private static final int MAX_LONG_CHARACTERS = 20;

  private ScalarPrinters() {}

  static ValuePrinter of(ScalarType type, boolean forTerminal) {
    Domain domain = type.domain();
    return switch (domain.shape()) {
      case BOOLEAN ->
          (vector, index, out) -> {
            boolean isTrue = stored(vector, index) != 0;
            out.writeLowBytes(isTrue ? TRUE : FALSE, isTrue ? 4 : 5);
          };
      case INTEGER -> (vector, index, out) -> writeLong(stored(vector, index), out);
      case FLOATING -> (vector, index, out) -> writeFloating(domain, stored(vector, index), out);
      case DECIMAL ->
          type.isWideDecimal()
              ? (vector, index, out) -> writeAscii(spell(domain, vector, index), out)
              : (vector, index, out) -> writeDecimal(stored(vector, index), type.scale(), out);
      case TEXT ->
          (vector, index, out) -> {
            ScalarVector text = (ScalarVector) vector;
            JsonText.quote(text.bytes, text.startAt(index), text.lengthAt(index), forTerminal, out);
          };
      case BINARY ->
          (vector, index, out) ->
              writeAscii(
                  '"'
                      + Base64.getEncoder().encodeToString(((ScalarVector) vector).bytesAt(index))
                      + '"',
                  out);
      case DATE, TIMESTAMP -> new TimePrinter(type);
    };
  }

  /** A map's key is always a string. */
  static ValuePrinter ofKey(ScalarType type, boolean forTerminal) {
    return switch (type.shape()) {
      case TEXT, BINARY, DATE, TIMESTAMP -> of(type, forTerminal);
      default ->
          (vector, index, out) -> writeAscii('"' + spell(type.domain(), vector, index) + '"', out);
    };
  }

  /** The lowest digits of a number that is not negative, with zeros before them if need be. */
  static void writeDigits(long number, int count, WireBuffer out) {
    out.reserve(count);
    byte[] bytes = out.array();
    int start = out.size();
    for (int at = start + count - 1; at >= start; at--, number /= 10) {
      bytes[at] = (byte) ('0' + number % 10);
    }
    out.resize(start + count);
  }

  private static void writeLong(long value, WireBuffer out) {
    out.reserve(MAX_LONG_CHARACTERS);
    out.resize(NumberOutput.outputLong(value, out.array(), out.size()));
  }

  private static void writeDecimal(long unscaled, int scale, WireBuffer out) {
    if (unscaled < 0) {
      out.writeByte('-');
    }
    long magnitude = unscaled < 0 ? -unscaled : unscaled;
    long whole = magnitude / Numeral.powerOfTen(scale);
    writeLong(whole, out);
    if (scale > 0) {
      out.writeByte('.');
      writeDigits(magnitude - whole * Numeral.powerOfTen(scale), scale, out);
    }
  }

  private static void writeFloating(Domain domain, long bits, WireBuffer out) {
    String text = domain.spell(domain.fromLong(bits));
    writeAscii(Double.isFinite(Double.longBitsToDouble(bits)) ? text : '"' + text + '"', out);
  }

  private static void writeAscii(String text, WireBuffer out) {
    out.writeRaw(text.getBytes(ISO_8859_1), 0, text.length());
  }

  private static String spell(Domain domain, Vector vector, int index) {
    return domain.spell(Scalars.read(domain, vector, index));
  }

  private static long stored(Vector vector, int index) {
    return ((ScalarVector) vector).values[index];
  }
}
