package io.tulip.ingest.infer;

import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import io.tulip.ingest.values.Conventions.Dates;
import io.tulip.ingest.values.Conventions.DecimalMark;
import io.tulip.ingest.values.ScalarParsers;
import io.tulip.ingest.values.TimeParser;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the values in one place show of how to read 01/02/2027, and 1,234. */
final class SpellingSummary implements Serializable {
  private static final long serialVersionUID = 1;

  private enum Sign {
    UNCLEAR_DATE,
    DAY_FIRST,
    MONTH_FIRST,
    /** As in 12.5, but not 1.200. */
    PLAIN_FRACTION,
    /** As in 1,234.5 or 1.234,5. */
    BOTH_MARKS,
    NOT_WITH_POINT,
    NOT_WITH_COMMA
  }

  private final Set<Sign> signs = EnumSet.noneOf(Sign.class);
  // The numbers that have a comma, under each reading.
  private final NumberSummary withPoint = new NumberSummary();
  private final NumberSummary withComma = new NumberSummary();
  private boolean hasComma;
  private @Nullable String thousands;

  void observe(TimeParser time) {
    if (time.isAmbiguous()) {
      signs.add(Sign.UNCLEAR_DATE);
    } else if (time.shownOrder() != Dates.UNSTATED) {
      signs.add(time.shownOrder() == Dates.DMY ? Sign.DAY_FIRST : Sign.MONTH_FIRST);
    }
  }

  /** For a cell that is a number with a fraction, and has no comma. */
  void observeFraction(TextSlice text, Numeral number) {
    int whole = number.wholeDigits();
    if (number.fractionDigits() != 3 || whole < 1 || whole > 3) {
      signs.add(Sign.PLAIN_FRACTION);
    } else if (thousands == null) {
      thousands = text.quoted();
    }
  }

  void observeComma(TextSlice text, ScalarParsers parsers) {
    hasComma = true;
    if (text.toString().contains(".")) {
      signs.add(Sign.BOTH_MARKS);
    }
    for (boolean comma : List.of(false, true)) {
      if (parsers.parseGrouped(text, comma)) {
        (comma ? withComma : withPoint).observe(parsers.numeral);
      } else {
        signs.add(comma ? Sign.NOT_WITH_COMMA : Sign.NOT_WITH_POINT);
      }
    }
  }

  void merge(SpellingSummary other) {
    signs.addAll(other.signs);
    withPoint.merge(other.withPoint);
    withComma.merge(other.withComma);
    hasComma |= other.hasComma;
    thousands = thousands == null ? other.thousands : thousands;
  }

  /** Unstated, unless a value needs it and the others agree on it. */
  Dates dates() {
    boolean dayFirst = signs.contains(Sign.DAY_FIRST);
    if (!signs.contains(Sign.UNCLEAR_DATE) || dayFirst == signs.contains(Sign.MONTH_FIRST)) {
      return Dates.UNSTATED;
    }
    return dayFirst ? Dates.DMY : Dates.MDY;
  }

  /** As above. 1,5 alone settles nothing, since it may be a list. */
  DecimalMark decimalMark() {
    boolean hasBoth = signs.contains(Sign.BOTH_MARKS);
    boolean hasFraction = signs.contains(Sign.PLAIN_FRACTION);
    if (hasComma && (hasBoth || hasFraction) && !signs.contains(Sign.NOT_WITH_POINT)) {
      return DecimalMark.POINT;
    }
    return hasBoth && !hasFraction && !signs.contains(Sign.NOT_WITH_COMMA)
        ? DecimalMark.COMMA
        : DecimalMark.UNSTATED;
  }

  /** The plain numbers together with those that have a comma, if those can be read. */
  NumberSummary including(NumberSummary plain) {
    NumberSummary all = new NumberSummary();
    all.merge(plain);
    if (decimalMark() != DecimalMark.UNSTATED) {
      all.merge(decimalMark() == DecimalMark.COMMA ? withComma : withPoint);
    }
    return all;
  }

  /** One of the numbers, such as 1.200, whose points could all be there to group digits. */
  Optional<String> doubtfulPoint() {
    boolean isClear = signs.contains(Sign.PLAIN_FRACTION) || decimalMark() != DecimalMark.UNSTATED;
    return Optional.ofNullable(isClear ? null : thousands);
  }
}
