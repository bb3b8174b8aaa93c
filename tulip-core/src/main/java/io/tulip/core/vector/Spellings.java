package io.tulip.core.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@link Scalars} as text, the way Hive's casts spell them. The format's spec fixes these. */
public final class Spellings {
  // No spelling is longer, and parsing a long run of digits is quadratic.
  private static final int MAX_LENGTH = 48;
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  private Spellings() {}

  public static String spell(ScalarType type, Object value) {
    return switch (type.kind()) {
      case BOOLEAN -> ((BigDecimal) value).signum() == 0 ? "FALSE" : "TRUE";
      // Double.toString is not always the shortest spelling before JDK 19; Jackson's is.
      case FLOAT -> NumberOutput.toString(((Double) value).floatValue(), true);
      case DOUBLE -> NumberOutput.toString((Double) value, true);
      case DATE -> ((LocalDateTime) value).toLocalDate().toString();
      case TIMESTAMP -> TIMESTAMP.format((LocalDateTime) value);
      case STRING, VARCHAR, CHAR, BINARY -> new String((byte[]) value, UTF_8);
      case TINYINT, SMALLINT, INT, BIGINT, DECIMAL -> ((BigDecimal) value).toPlainString();
    };
  }

  /** Reads at least what {@link #spell} writes for a kind that is not text; else null. */
  public static @Nullable Object parse(Kind kind, String text) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    try {
      return switch (kind) {
        case BOOLEAN ->
            text.equals("TRUE") ? BigDecimal.ONE : text.equals("FALSE") ? BigDecimal.ZERO : null;
        case FLOAT -> (double) Float.parseFloat(text);
        case DOUBLE -> Double.parseDouble(text);
        case DATE -> LocalDate.parse(text).atStartOfDay();
        case TIMESTAMP -> LocalDateTime.parse(text, TIMESTAMP);
        default -> PLAIN_NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
      };
    } catch (NumberFormatException | DateTimeException notASpelling) {
      return null;
    }
  }
}
