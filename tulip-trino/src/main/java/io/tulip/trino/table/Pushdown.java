package io.tulip.trino.table;

import io.trino.spi.connector.SortOrder;
import io.trino.spi.predicate.TupleDomain;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a query will do with a scan's rows. It only lets the reader leave rows out: Trino still
 * filters and sorts those that it gets.
 */
public record Pushdown(
    TupleDomain<TulipColumnHandle> domains, List<Like> likes, Optional<Top> top) {
  public static final Pushdown NONE = new Pushdown(TupleDomain.all(), List.of(), Optional.empty());

  /** A LIKE that has no escape character. */
  public record Like(TulipColumnHandle column, String pattern) {}

  /** {@code ORDER BY ... LIMIT}, by its first key. */
  public record Top(TulipColumnHandle column, SortOrder order, int limit) {}

  public Pushdown and(TupleDomain<TulipColumnHandle> moreDomains, List<Like> moreLikes) {
    return new Pushdown(
        domains.intersect(moreDomains),
        Stream.concat(likes.stream(), moreLikes.stream()).distinct().toList(),
        top);
  }

  public Pushdown withTop(Top first) {
    return new Pushdown(domains, likes, Optional.of(first));
  }
}
