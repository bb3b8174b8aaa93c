package io.tulip.logger;

import static java.util.Objects.requireNonNull;

import io.tulip.core.CorruptDataException;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.sink.Slot;
import io.tulip.core.text.Numeral;
import io.tulip.core.vector.JavaValues;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import io.tulip.logger.form.RawField;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads what {@link TextPrinter} writes. The schema says what each value is. */
final class TextParser {
  private final TextScanner in;

  TextParser(String text) {
    in = new TextScanner(text);
  }

  Row row(RowForm form) {
    Row row = struct(form);
    in.expectEnd(form.slot);
    return row;
  }

  private Row struct(RowForm form) {
    Row row = new Row(form);
    Map<Integer, RawField> unknown = new TreeMap<>();
    Set<Integer> seen = new HashSet<>();
    entries(
        "{",
        "}",
        form.slot,
        () -> {
          boolean isUnknown = in.accept("#");
          String name = in.word(form.slot);
          in.expect(":", form.slot);
          if (isUnknown) {
            RawField field = name.equals(MetadataRows.LABEL) ? metadata() : unknown(name, form);
            requireNew(seen.add(field.id()), "#" + name, form.slot);
            unknown.put(field.id(), field);
          } else {
            RowForm.Member member = form.member(name);
            requireNew(seen.add(member.field().id()), name, form.slot);
            row.set(name, value(member.slot(), member.struct()));
          }
        });
    row.setUnknown(List.copyOf(unknown.values()));
    return row;
  }

  private RawField metadata() {
    return new RawField(
        RowMetadata.FIELD.id(), Wire.STRUCT, MetadataRows.CODEC.encode(struct(MetadataRows.FORM)));
  }

  private RawField unknown(String number, RowForm form) {
    try {
      int id = Short.parseShort(number);
      byte[] bytes = binary(in.word(form.slot));
      if (bytes.length == 0
          || !Wire.isValid(bytes[0])
          || form.columns().stream().anyMatch(field -> field.id() == id)) {
        throw in.error(form.slot, "#" + id + " has a name, or lacks a wire type");
      }
      Cursor cursor = new Cursor(bytes, 1, bytes.length - 1);
      RawField field = RawField.take(id, bytes[0], cursor);
      cursor.requireEnd();
      return field;
    } catch (IllegalArgumentException | CorruptDataException e) {
      throw in.error(form.slot, "#" + number + " is not an ID with a Thrift value in hexadecimal");
    }
  }

  private @Nullable Object value(Slot slot, @Nullable RowForm struct) {
    if (in.acceptWord("null")) {
      return null;
    }
    if (slot.type() instanceof ArrayType) {
      List<@Nullable Object> list = new ArrayList<>();
      entries("[", "]", slot, () -> list.add(value(slot.part(0), struct)));
      return list;
    }
    if (slot.type() instanceof MapType) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      entries(
          "{",
          "}",
          slot,
          () -> {
            Object key = value(slot.part(0), null);
            requireNew(!map.containsKey(key), String.valueOf(key), slot);
            in.expect(":", slot);
            map.put(key, value(slot.part(1), struct));
          });
      return map;
    }
    return slot.type() instanceof ScalarType scalar
        ? scalar(slot, scalar)
        : struct(requireNonNull(struct));
  }

  private Object scalar(Slot slot, ScalarType type) {
    String word = in.word(slot);
    try {
      return switch (type.shape()) {
        case BOOLEAN -> bool(word);
        case INTEGER -> Long.valueOf(word);
        case FLOATING ->
            exact(
                JavaValues.classOf(type) == Float.class
                    ? (Number) Float.valueOf(word)
                    : Double.valueOf(word),
                word);
        case DECIMAL -> new BigDecimal(word);
        case TEXT -> word;
        case BINARY -> binary(word);
        case DATE -> LocalDate.parse(word);
        case TIMESTAMP -> instant(word);
      };
    } catch (IllegalArgumentException | DateTimeException e) {
      throw in.error(slot, word + " is not of type " + type);
    }
  }

  private void entries(String open, String close, Slot where, Runnable entry) {
    in.expect(open, where);
    if (!in.accept(close)) {
      do {
        entry.run();
      } while (in.accept(","));
      in.expect(close, where);
    }
  }

  private void requireNew(boolean isNew, String key, Slot where) {
    if (!isNew) {
      throw in.error(where, key + " is given twice");
    }
  }

  private static Boolean bool(String word) {
    require(word.equals("true") || word.equals("false"));
    return word.equals("true");
  }

  /** The word must be how the value prints, or the value rounded either way to so many digits. */
  private static Number exact(Number value, String word) {
    if (!word.equals(value.toString()) && !word.equals("+" + value)) {
      Numeral written =
          Numeral.of(new BigDecimal(word).toString()).orElseThrow(IllegalArgumentException::new);
      require(
          written.isEqualTo(value.toString())
              || written.isRounded(value.doubleValue(), RoundingMode.FLOOR)
              || written.isRounded(value.doubleValue(), RoundingMode.CEILING));
    }
    return value;
  }

  /** {@link Instant#parse} would turn a leap second into the one before it. */
  private static Instant instant(String word) {
    require(!word.contains(":60"));
    return Instant.parse(word);
  }

  private static byte[] binary(String word) {
    require(word.startsWith("0x"));
    return HexFormat.of().parseHex(word, 2, word.length());
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException();
    }
  }
}
