package io.tulip.ingest.values;

import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import java.util.regex.Pattern;

/** Reads numbers and times as an input spells them. Each thread has its own, and reuses it. */
public final class ScalarParsers {
  private static final Pattern WITH_POINT = grouped(',', '.');
  private static final Pattern WITH_COMMA = grouped('.', ',');

  /** The number that was parsed last. */
  public final Numeral numeral = new Numeral();

  public final TimeParser times;

  /** Whether numbers and booleans come as strings, as people write them. */
  public final boolean cells;

  public final Conventions.DecimalMark decimalMark;

  private final TextSlice ungrouped = new TextSlice();

  public ScalarParsers(Conventions conventions, boolean cells) {
    this.cells = cells;
    decimalMark = cells ? conventions.decimalMark() : Conventions.DecimalMark.NONE;
    times = new TimeParser(conventions.dates());
  }

  /** A cell's digits may be grouped, if the user has named the decimal mark. */
  public boolean parseNumber(TextSlice text) {
    boolean comma = decimalMark == Conventions.DecimalMark.COMMA;
    return (comma || decimalMark == Conventions.DecimalMark.POINT)
        ? parseGrouped(text, comma)
        : numeral.parse(text);
  }

  /** Reads a cell as if its decimal mark were a comma, or else a point. */
  public boolean parseGrouped(TextSlice text, boolean comma) {
    String cell = text.toString();
    if (!(comma ? WITH_COMMA : WITH_POINT).matcher(cell).matches()) {
      return false;
    }
    String bare = cell.replaceAll(comma ? "[.'\\h]" : "[,'\\h]", "");
    return numeral.parse(ungrouped.set(bare.replace(',', '.')));
  }

  /** Whether only the user can say what number this is. */
  public boolean isUnclearNumber(TextSlice text) {
    return decimalMark == Conventions.DecimalMark.UNSTATED && needsDecimalMark(text);
  }

  /** Whether a cell has a comma, and would be a number under one of the decimal marks. */
  public static boolean needsDecimalMark(TextSlice text) {
    String cell = text.toString();
    return cell.contains(",")
        && (WITH_POINT.matcher(cell).matches() || WITH_COMMA.matcher(cell).matches());
  }

  private static Pattern grouped(char group, char mark) {
    return Pattern.compile(
        "-?(\\d*|[1-9]\\d{0,2}([%c'\\h]\\d{3}){1,12})([%c]\\d+)?([eE][-+]?\\d+)?"
            .formatted(group, mark));
  }
}
