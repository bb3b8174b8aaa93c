package io.tulip.trino.table;

import io.trino.spi.connector.SortOrder;
import io.trino.spi.predicate.TupleDomain;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a query will do with a scan's rows. It only lets the reader leave rows out: Trino still
 * filters and sorts those that it gets.
 *
 * @param isOneRow whether the plan has the query's aggregates, and needs only a row to put them in
 */
public record Pushdown(
    TupleDomain<TulipColumnHandle> domains, List<Like> likes, Optional<Top> top, boolean isOneRow) {
  public static final Pushdown NONE =
      new Pushdown(TupleDomain.all(), List.of(), Optional.empty(), false);
  public static final Pushdown ONE_ROW =
      new Pushdown(TupleDomain.all(), List.of(), Optional.empty(), true);

  /** A LIKE that has no escape character. */
  public record Like(TulipColumnHandle column, String pattern) {}

  /** {@code ORDER BY ... LIMIT}, by its first key. */
  public record Top(TulipColumnHandle column, SortOrder order, int limit) {}

  public Pushdown and(TupleDomain<TulipColumnHandle> moreDomains, List<Like> moreLikes) {
    return new Pushdown(
        domains.intersect(moreDomains),
        Stream.concat(likes.stream(), moreLikes.stream()).distinct().toList(),
        top,
        isOneRow);
  }

  public Pushdown withTop(Top first) {
    return new Pushdown(domains, likes, Optional.of(first), isOneRow);
  }
}
