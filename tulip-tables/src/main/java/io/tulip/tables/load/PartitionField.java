package io.tulip.tables.load;

import io.tulip.core.TulipException;
import io.tulip.core.scalar.Domain;
import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import io.tulip.core.vector.Scalars;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.KeyColumns;
import io.tulip.ingest.values.Misfit;
import io.tulip.ingest.values.TimeParser;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes a partition's value from a field of each row. It serves one thread. */
final class PartitionField {
  private static final Pattern CALL = Pattern.compile("(?is)(day|hour|value)\\((.+)\\)");
  private static final int SECONDS_PER_HOUR = 3_600;
  private static final int HOURS_PER_DAY = 24;

  // Epoch numbers from 1973 to 5138, in which range each unit has its own number of digits.
  private static final long MIN_SECONDS = 100_000_000L;
  private static final long MAX_SECONDS = 1_000 * MIN_SECONDS;

  // From 2001 to 2039: a bare number between these is more likely a time than an ID.
  private static final long MIN_LIKELY_SECONDS = 1_000_000_000L;
  private static final long MAX_LIKELY_SECONDS = 2_200_000_000L;
  private static final long NO_TIME = Long.MIN_VALUE;

  private enum Part {
    /** A time's day, and any other value as it is. */
    BARE,
    VALUE,
    DAY,
    HOUR
  }

  private final Part part;
  private final String path;
  private final ScalarType type;
  private final List<Integer> parents = new ArrayList<>();
  private final int position;
  private final int textPosition;
  private final TimeParser times;

  PartitionField(String expression, View view, Conventions conventions) {
    Matcher call = CALL.matcher(expression);
    part = call.matches() ? Part.valueOf(call.group(1).toUpperCase(Locale.ROOT)) : Part.BARE;
    path = part == Part.BARE ? expression : call.group(2).strip();

    StructType struct = view.history().fields();
    boolean whole = new ColumnNames(struct).find(path) != null;
    List<String> names = whole ? List.of(path) : List.of(path.split("\\.", -1));
    String parentPath = "";
    for (String name : names.subList(0, names.size() - 1)) {
      KeyColumns columns = find(name, struct);
      Field sibling = columns.struct();
      Field parent =
          columns.mainTakesObjects() || sibling == null || sibling.isRetired()
              ? columns.main()
              : sibling;
      parents.add(positionOf(parent, struct));
      parentPath = parent.path(parentPath);
      struct = parent.type() instanceof StructType inner ? inner : StructType.EMPTY;
    }
    KeyColumns columns = find(names.get(names.size() - 1), struct);
    type = requireUsable(columns.main().type());
    position = positionOf(columns.main(), struct);
    textPosition = positionOf(columns.text(), struct);
    times = new TimeParser(conventions.at(columns.main().path(parentPath)).dates());
  }

  String path() {
    return path;
  }

  /** Empty if the row has none. */
  String valueIn(StructVector row) {
    StructVector struct = row;
    for (int parent : parents) {
      struct = (StructVector) struct.child(parent);
    }
    boolean isInSibling = struct.child(position).isNull(0) && textPosition >= 0;
    Vector vector = struct.child(isInSibling ? textPosition : position);
    if (vector.isNull(0)) {
      return "";
    }
    Domain domain = (isInSibling ? ScalarType.STRING : type).domain();
    Object value = Scalars.read(domain, vector, 0);
    long second =
        value instanceof LocalDateTime time ? time.toEpochSecond(ZoneOffset.UTC) : NO_TIME;
    if (second != NO_TIME && part != Part.VALUE) {
      return spell(second);
    }
    String text = domain.spell(value);
    String found = part == Part.VALUE ? text : fromText(text, domain.shape() == Shape.TEXT);
    boolean mayBeFraction = domain.shape() == Shape.FLOATING || domain.shape() == Shape.DECIMAL;
    return (mayBeFraction && (part == Part.BARE || part == Part.VALUE)) ? wholeNumber(text) : found;
  }

  /** A fraction's spelling depends on its column's type, which a later day may widen. */
  private String wholeNumber(String text) {
    BigDecimal number =
        Numeral.of(text)
            .map(Numeral::toBigDecimal)
            .map(BigDecimal::stripTrailingZeros)
            .orElse(null);
    if (number == null || number.scale() > 0) {
      throw new Misfit("a partition cannot come from " + text + ", which is not a whole number")
          .under(path);
    }
    return number.toPlainString();
  }

  private String fromText(String text, boolean isString) {
    if (isString && times.parse(new TextSlice().set(text)) && !times.isAmbiguous()) {
      return spell(times.epochSecond());
    }
    long second = secondOfEpochNumber(text);
    if (part != Part.BARE) {
      if (second == NO_TIME) {
        throw new Misfit(
                new TextSlice().set(text).quoted() + " is neither a time nor an epoch number")
            .under(path);
      }
      return spell(second);
    }
    if (second >= MIN_LIKELY_SECONDS && second < MAX_LIKELY_SECONDS) {
      throw new TulipException(
              "%s holds %s, which looks like a time, and each instant would get a partition"
                  .formatted(path, text))
          .withRemedy(
              "Take the partition from day(%s) or, to use the number itself, from value(%1$s)"
                  .formatted(path));
    }
    return text;
  }

  private String spell(long second) {
    long hours = Math.floorDiv(second, SECONDS_PER_HOUR);
    int hour = Math.floorMod(hours, HOURS_PER_DAY);
    return part == Part.HOUR
        ? (hour < 10 ? "0" : "") + hour
        : LocalDate.ofEpochDay(Math.floorDiv(hours, HOURS_PER_DAY)).toString();
  }

  /**
   * For seconds, milliseconds, microseconds or nanoseconds, which the number's size tells apart.
   */
  private static long secondOfEpochNumber(String text) {
    Numeral number = Numeral.of(text).orElse(null);
    if (number == null || number.wholeDigits() > 19) {
      return NO_TIME;
    }
    long count = number.toBigDecimal().min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    while (count >= MAX_SECONDS) {
      count /= 1_000;
    }
    return count >= MIN_SECONDS ? count : NO_TIME;
  }

  private KeyColumns find(String name, StructType struct) {
    KeyColumns columns = new ColumnNames(struct).find(name);
    if (columns == null || columns.isDropped()) {
      throw new TulipException(
          "--partition-from names "
              + path
              + (columns == null
                  ? ", which is not a field of the input"
                  : ", whose column has been dropped"));
    }
    return columns;
  }

  private ScalarType requireUsable(Type found) {
    if (found instanceof ScalarType scalar && scalar.shape() != Shape.BINARY) {
      return scalar;
    }
    throw new TulipException(
        "a partition cannot come from %s, which is of type %s; use a field of text, whole numbers, booleans or times"
            .formatted(path, found.brief()));
  }

  /** Among the live fields, or -1. */
  private static int positionOf(@Nullable Field field, StructType struct) {
    return field == null
        ? -1
        : struct.fields().stream().filter(each -> !each.isRetired()).toList().indexOf(field);
  }
}
