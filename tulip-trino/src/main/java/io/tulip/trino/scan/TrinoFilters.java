package io.tulip.trino.scan;

import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.ValueSet;
import io.trino.spi.type.Type;
import io.tulip.core.file.Filter;
import io.tulip.core.file.Filter.Operator;
import io.tulip.trino.table.Literals;
import io.tulip.trino.table.Pushdown;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Trino's conditions as a filter that lets through at least the same rows. */
final class TrinoFilters {
  // A join may bring far more. Beyond this they are tested as the one range that holds them.
  private static final int MAX_VALUES = 1_000;

  private TrinoFilters() {}

  static Filter of(Pushdown pushdown) {
    if (pushdown.domains().isNone()) {
      return Filter.NONE;
    }
    List<Filter> all = new ArrayList<>();
    pushdown
        .domains()
        .getDomains()
        .orElseThrow()
        .forEach((column, domain) -> all.add(of(column.path(), domain.simplify(MAX_VALUES))));
    pushdown.likes().forEach(like -> all.add(of(like)));
    return new Filter.And(all);
  }

  private static Filter of(List<String> path, Domain domain) {
    ValueSet values = domain.getValues();
    Filter notNull;
    if (values.isNone()) {
      notNull = Filter.NONE;
    } else if (values.isAll() || !Literals.areComparedAlike(domain.getType())) {
      notNull = new Filter.Nullness(path, false);
    } else {
      notNull = anyOf(path, values.getRanges().getOrderedRanges(), domain.getType());
    }
    return domain.isNullAllowed()
        ? new Filter.Or(List.of(new Filter.Nullness(path, true), notNull))
        : notNull;
  }

  private static Filter anyOf(List<String> path, List<Range> ranges, Type type) {
    List<Object> singles = new ArrayList<>();
    List<Filter> any = new ArrayList<>();
    for (Range range : ranges) {
      if (range.isSingleValue()) {
        singles.add(Literals.of(type, range.getSingleValue()));
      } else {
        any.add(within(path, range, type));
      }
    }
    if (singles.size() == 1) {
      any.add(Filter.compare(path, Operator.EQUAL, singles.get(0)));
    } else if (!singles.isEmpty()) {
      any.add(Filter.in(path, singles));
    }
    return new Filter.Or(any);
  }

  private static Filter within(List<String> path, Range range, Type type) {
    Operator above = range.isLowInclusive() ? Operator.GREATER_OR_EQUAL : Operator.GREATER;
    Operator below = range.isHighInclusive() ? Operator.LESS_OR_EQUAL : Operator.LESS;
    return new Filter.And(
        Stream.concat(
                range
                    .getLowValue()
                    .map(low -> Filter.compare(path, above, Literals.of(type, low)))
                    .stream(),
                range
                    .getHighValue()
                    .map(high -> Filter.compare(path, below, Literals.of(type, high)))
                    .stream())
            .toList());
  }

  /** The text has each piece between the wildcards. Their order is left to Trino. */
  private static Filter of(Pushdown.Like like) {
    String[] pieces = like.pattern().split("[%_]", -1);
    List<Filter> all = new ArrayList<>();
    for (int i = 0; i < pieces.length; i++) {
      Filter.Position position =
          i == 0
              ? Filter.Position.START
              : i == pieces.length - 1 ? Filter.Position.END : Filter.Position.ANYWHERE;
      if (!pieces[i].isEmpty()) {
        all.add(Filter.contains(like.column().path(), position, pieces[i]));
      }
    }
    return new Filter.And(all);
  }
}
