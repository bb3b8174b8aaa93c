package io.tulip.logger;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.wire.Wire;
import io.tulip.logger.form.RawField;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a row's text form, which {@link TextParser} reads. */
final class TextPrinter {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final Pattern UNSAFE =
      Pattern.compile("[\"\\\\\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069]");

  private TextPrinter() {}

  static String print(@Nullable Object value) {
    if (value instanceof Row row) {
      return struct(row);
    }
    if (value instanceof List<?> list) {
      return list.stream().map(TextPrinter::print).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      return braced(
          map.entrySet().stream().map(e -> print(e.getKey()) + ": " + print(e.getValue())));
    }
    if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().formatHex(bytes);
    }
    if (value instanceof Instant || value instanceof LocalDate || value instanceof String) {
      return quoted(value.toString());
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
  }

  private static String struct(Row row) {
    Stream<String> known =
        row.filledColumns()
            .map(Field::name)
            .map(
                name ->
                    (PLAIN_NAME.matcher(name).matches() ? name : quoted(name))
                        + ": "
                        + print(row.read(name, true)));
    return braced(Stream.concat(known, row.unknown().stream().map(field -> unknown(row, field))));
  }

  private static String unknown(Row row, RawField field) {
    boolean isMetadata =
        row.form().slot.path().isEmpty()
            && field.id() == RowMetadata.FIELD.id()
            && field.wireType() == Wire.STRUCT;
    return isMetadata
        ? "#" + MetadataRows.LABEL + ": " + MetadataRows.CODEC.decode(field.value())
        : "#"
            + field.id()
            + ": "
            + print(new byte[] {(byte) field.wireType()})
            + HexFormat.of().formatHex(field.value());
  }

  private static String braced(Stream<String> entries) {
    return entries.collect(Collectors.joining(", ", "{", "}"));
  }

  private static String quoted(String text) {
    return '"'
        + UNSAFE
            .matcher(text)
            .replaceAll(found -> Matcher.quoteReplacement(escape(found.group().charAt(0))))
        + '"';
  }

  private static String escape(char c) {
    return switch (c) {
      case '"', '\\' -> "\\" + c;
      case '\n' -> "\\n";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits(c);
    };
  }
}
