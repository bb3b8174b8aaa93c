package io.tulip.tables.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.tulip.core.schema.Change;
import io.tulip.core.schema.Changes;
import io.tulip.core.schema.History;
import io.tulip.core.table.TulipProperties;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The versions at which a table was purged. {@code toString} is the value of {@link
 * TulipProperties#PURGED}.
 */
public record Purges(List<Integer> versions) {
  public static final Purges NONE = new Purges(List.of());

  public Purges {
    versions = versions.stream().filter(version -> version > 0).distinct().sorted().toList();
  }

  /** It passes over what is no version, since the property only informs. */
  public static Purges parse(@Nullable String property) {
    return new Purges(
        Stream.of(requireNonNullElse(property, "").split(",", -1))
            .filter(word -> word.matches("[0-9]{1,9}"))
            .map(Integer::valueOf)
            .toList());
  }

  public Purges with(int version) {
    return new Purges(Stream.concat(versions.stream(), Stream.of(version)).toList());
  }

  /** 0 if there was none. */
  public int latest() {
    return latestBefore(Integer.MAX_VALUE);
  }

  /** A line for each change from one version to the next, and then the hints. */
  public List<String> describe(History before, History after) {
    // A restored field has lost its values only to an earlier purge, but a later one voids a hint.
    List<Change> changes = Changes.between(before, after, latestBefore(after.version()));
    Stream<String> hints = Changes.describe(before, after, latest()).stream().skip(changes.size());
    return Stream.concat(changes.stream().map(Change::toString), hints).toList();
  }

  private int latestBefore(int limit) {
    return versions.stream().filter(version -> version < limit).reduce(0, Math::max);
  }

  @Override
  public String toString() {
    return versions.isEmpty() ? "0" : versions.stream().map(String::valueOf).collect(joining(","));
  }
}
