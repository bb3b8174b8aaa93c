package io.tulip.ingest.infer;

import static java.util.Objects.requireNonNull;

import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.scalar.Domain;
import io.tulip.core.scalar.TextDomain;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.text.Numeral;
import io.tulip.core.text.TextSlice;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.ScalarParsers;
import io.tulip.ingest.values.TimeParser;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the scalars in one place have in common, and so which types hold them all. */
final class ScalarSummary implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int PATIENCE = 16;
  private static final int LONG_DIGITS = 19;
  private static final int EXACT_IN_FLOAT = 1 << 24;

  private static final ScalarType DOUBLE = ScalarType.of(Kind.DOUBLE);

  private enum Sort {
    BOOLEAN,
    NUMBER,
    NON_FINITE,
    DATE,
    LOCAL_TIME,
    INSTANT,
    TEXT,
    /** A cell that is empty: text among text, and otherwise NULL. */
    BLANK
  }

  private final Set<Sort> sorts = EnumSet.noneOf(Sort.class);
  // How many more values were of some type than were plain text, and the first of the latter.
  private long typedLead;
  private @Nullable String firstText;
  private int characters;
  private int secondDigits;
  private int wholeDigits;
  private int fractionDigits;
  private long min;
  private long max;
  private boolean longs = true;
  private boolean shortestDoubles = true;
  private boolean doubles = true;
  private boolean floats = true;

  /** A cell such as 12e34, which is more likely a hash than a number. */
  private @Nullable String hash;

  // A cell such as 1.200, and whether any other number shows that a point starts a fraction.
  private @Nullable String thousands;
  private boolean pointIsDecimal;

  boolean isEmpty() {
    return sorts.isEmpty();
  }

  void observe(int kind, TextSlice text, ScalarParsers parsers) {
    // There are never more characters than bytes.
    if (text.length() > characters) {
      characters = Math.max(characters, text.characterCount());
    }

    // Once it is plainly text, there is no more to learn.
    Sort sort =
        typedLead < -PATIENCE
            ? Sort.TEXT
            : classify(kind, parsers.cells ? text.strip() : text, parsers);
    sorts.add(sort);
    typedLead += sort == Sort.TEXT ? -1 : sort == Sort.BLANK ? 0 : 1;
    if (sort == Sort.TEXT && firstText == null) {
      firstText = text.quoted();
    }
  }

  /** One of the few values that keep the rest from having a better type than string. */
  Optional<String> spoiler() {
    return Optional.ofNullable(typedLead < 0 ? null : firstText != null ? firstText : hash);
  }

  /** One of the numbers whose points could all be there to group digits. */
  Optional<String> doubtfulPoint() {
    return Optional.ofNullable(pointIsDecimal ? null : thousands);
  }

  void merge(ScalarSummary other) {
    thousands = thousands == null ? other.thousands : thousands;
    pointIsDecimal |= other.pointIsDecimal;
    sorts.addAll(other.sorts);
    typedLead += other.typedLead;
    firstText = firstText == null ? other.firstText : firstText;
    characters = Math.max(characters, other.characters);
    secondDigits = Math.max(secondDigits, other.secondDigits);
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    fractionDigits = Math.max(fractionDigits, other.fractionDigits);
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    longs &= other.longs;
    shortestDoubles &= other.shortestDoubles;
    doubles &= other.doubles;
    floats &= other.floats;
    hash = hash == null ? other.hash : hash;
  }

  /** The plainest type that holds these values and, if there is a present type, all of its own. */
  ScalarType type(@Nullable ScalarType present, boolean findsDates) {
    if (present != null && fits(present)) {
      return present;
    }
    if (hash != null) {
      return ScalarType.STRING;
    }
    List<ScalarType> candidates = new ArrayList<>();
    if (sorts.contains(Sort.NUMBER)) {
      candidates.add(ScalarType.BIGINT);
      if (shortestDoubles) {
        candidates.add(DOUBLE);
      }
      decimal(present).ifPresent(candidates::add);
    } else if (sorts.contains(Sort.BOOLEAN)) {
      candidates.add(ScalarType.of(Kind.BOOLEAN));
    } else if (present != null || (findsDates && isOneKindOfTime())) {
      candidates.addAll(
          List.of(ScalarType.of(Kind.DATE), ScalarType.timestamp(6), ScalarType.TIMESTAMP));
    }
    return candidates.stream()
        .filter(type -> fits(type) && (present == null || Retypes.isExact(present, type)))
        .findFirst()
        .orElse(ScalarType.STRING);
  }

  private Sort classify(int kind, TextSlice text, ScalarParsers parsers) {
    boolean cell = parsers.cells;
    if (kind == Tape.BOOLEAN || (cell && (text.isWord("true") || text.isWord("false")))) {
      return Sort.BOOLEAN;
    }
    if ((cell || kind == Tape.NUMBER) && isWithinSeenIntegers(text)) {
      return Sort.NUMBER;
    }
    if ((cell || kind == Tape.NUMBER) && parsers.parseNumber(text)) {
      if (cell && hash == null && Numeral.hasBareExponent(text)) {
        hash = text.quoted();
      }
      if (!pointIsDecimal && parsers.decimalMark == Conventions.DecimalMark.UNSTATED) {
        observePoint(text, parsers.numeral);
      }
      return observe(parsers.numeral);
    }
    if (cell && text.length() == 0) {
      return Sort.BLANK;
    }
    if (parsers.times.parse(text)) {
      return observe(parsers.times);
    }
    if (Numeral.isNonFinite(text)) {
      return Sort.NON_FINITE;
    }
    // Taken for a number, it stops the encoder, which can name the line and the option to pass.
    return parsers.isUnclearNumber(text) ? Sort.NUMBER : Sort.TEXT;
  }

  /** Such a number tells nothing new, unless it is too large for every float to be exact. */
  private boolean isWithinSeenIntegers(TextSlice text) {
    long value = longs && max != min ? Numeral.smallInteger(text) : Numeral.NOT_SMALL;
    return value != Numeral.NOT_SMALL && value >= min && value <= Math.min(max, EXACT_IN_FLOAT);
  }

  private void observePoint(TextSlice text, Numeral number) {
    int whole = number.wholeDigits();
    if (number.fractionDigits() == 3 && whole >= 1 && whole <= 3) {
      thousands = thousands == null ? text.quoted() : thousands;
    } else {
      pointIsDecimal = number.fractionDigits() > 0 || whole > 3;
    }
  }

  private Sort observe(Numeral number) {
    wholeDigits = Math.max(wholeDigits, number.wholeDigits());
    fractionDigits = Math.max(fractionDigits, number.fractionDigits());
    longs = longs && number.isLong();
    if (longs) {
      min = Math.min(min, number.toLong());
      max = Math.max(max, number.toLong());
    }
    shortestDoubles = shortestDoubles && number.isDouble();
    doubles = shortestDoubles || (doubles && number.fitsDouble());
    floats = floats && number.fitsFloat();
    return Sort.NUMBER;
  }

  private Sort observe(TimeParser time) {
    int nano = time.nano();
    secondDigits = Math.max(secondDigits, nano % 1_000 != 0 ? 9 : nano % 1_000_000 != 0 ? 6 : 3);
    return time.hasOffset() ? Sort.INSTANT : time.hasTime() ? Sort.LOCAL_TIME : Sort.DATE;
  }

  private boolean fits(ScalarType type) {
    Domain domain = type.domain();
    return switch (domain.shape()) {
      case TEXT -> !(domain instanceof TextDomain text) || characters <= text.maxCharacters();
      // Whether it is Base64 is for the encoder to say.
      case BINARY -> true;
      case BOOLEAN -> areAll(Sort.BOOLEAN);
      case INTEGER -> longs && areAll(Sort.NUMBER) && max <= domain.max() && min >= domain.min();
      case FLOATING ->
          (type.equals(DOUBLE) ? doubles : floats) && areAll(Sort.NUMBER, Sort.NON_FINITE);
      case DECIMAL ->
          areAll(Sort.NUMBER)
              && fractionDigits <= type.scale()
              && wholeDigits <= type.precision() - type.scale();
      case DATE -> areAll(Sort.DATE);
      case TIMESTAMP ->
          areAll(Sort.DATE, Sort.LOCAL_TIME, Sort.INSTANT) && secondDigits <= type.precision();
    };
  }

  /** Times with and without an offset are on different clocks. */
  private boolean isOneKindOfTime() {
    return sorts.contains(Sort.INSTANT)
        ? areAll(Sort.INSTANT)
        : sorts.contains(Sort.DATE) || sorts.contains(Sort.LOCAL_TIME);
  }

  /** With room for any bigint, and no more, so that a later day can still add digits. */
  private Optional<ScalarType> decimal(@Nullable ScalarType present) {
    boolean widens = present != null && present.kind() == Kind.DECIMAL;
    ScalarType least = widens ? requireNonNull(present) : ScalarType.BIGINT;
    int scale = Math.max(fractionDigits, least.scale());
    int whole = Math.max(Math.max(wholeDigits, LONG_DIGITS), least.precision() - least.scale());
    return scale > DecimalDomain.MAX_DIGITS
        ? Optional.empty()
        : Optional.of(
            new ScalarType(Kind.DECIMAL, Math.min(whole + scale, DecimalDomain.MAX_DIGITS), scale));
  }

  private boolean areAll(Sort... allowed) {
    Set<Sort> others = EnumSet.of(Sort.BLANK, allowed);
    return others.containsAll(sorts);
  }
}
