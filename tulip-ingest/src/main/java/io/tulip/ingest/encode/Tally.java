package io.tulip.ingest.encode;

import io.tulip.core.text.Amounts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Counts the values that did not simply go to their columns. Not thread-safe. */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_NAMED = 5;

  private final Map<Detour, Long> counts = new LinkedHashMap<>();
  // Those of the record that is being written, which count only if all of it is.
  private final List<Detour> pending = new ArrayList<>();
  private long halfCharacters;

  /** A value went to the sibling at a path, or was left out because that field was dropped. */
  record Detour(String path, boolean isLeftOut) implements Serializable {}

  /** Forgets the record that was being written. */
  public void startRecord() {
    forgetSince(0);
  }

  public void endRecord() {
    for (int i = 0; i < pending.size(); i++) {
      counts.merge(pending.get(i), 1L, Long::sum);
    }
  }

  public void addHalfCharacters(int count) {
    halfCharacters += count;
  }

  /** Takes over another's counts, and leaves it none. */
  public void takeFrom(Tally other) {
    other.counts.forEach((detour, count) -> counts.merge(detour, count, Long::sum));
    other.counts.clear();
    halfCharacters += other.halfCharacters;
    other.halfCharacters = 0;
  }

  /** What to tell the user. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    describe(false, "Put %s in sibling columns: %s").ifPresent(lines::add);
    describe(true, "Left out %s of dropped columns: %s").ifPresent(lines::add);
    if (halfCharacters > 0) {
      lines.add(
          "Stored U+FFFD for %s cut in half".formatted(Amounts.count(halfCharacters, "character")));
    }
    return lines;
  }

  void add(Detour detour) {
    pending.add(detour);
  }

  int mark() {
    return pending.size();
  }

  void forgetSince(int mark) {
    if (pending.size() > mark) {
      pending.subList(mark, pending.size()).clear();
    }
  }

  private Optional<String> describe(boolean isLeftOut, String sentence) {
    List<Map.Entry<Detour, Long>> found =
        counts.entrySet().stream()
            .filter(entry -> entry.getKey().isLeftOut == isLeftOut)
            .sorted(
                Map.Entry.<Detour, Long>comparingByValue()
                    .reversed()
                    .thenComparing(entry -> entry.getKey().path))
            .toList();
    long total = found.stream().mapToLong(Map.Entry::getValue).sum();
    List<String> named =
        found.stream()
            .map(
                entry ->
                    String.format(Locale.ROOT, "%s (%,d)", entry.getKey().path, entry.getValue()))
            .toList();
    return found.isEmpty()
        ? Optional.empty()
        : Optional.of(
            String.format(
                sentence, Amounts.count(total, "value"), Amounts.some(named, MOST_NAMED)));
  }
}
