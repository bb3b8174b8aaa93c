package io.tulip.core.text;

import java.util.List;
import java.util.Locale;

/** Spells counts and sizes for people. */
public final class Amounts {
  private static final String PREFIXES = "kMGTPE";

  private Amounts() {}

  /** As in "1 row" and "1,000 rows". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** As in "999 B" and "1.2 MB". */
  public static String bytes(long bytes) {
    int power = (Long.toString(bytes).length() - 1) / 3;
    return power == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %cB", bytes / Math.pow(1000, power), PREFIXES.charAt(power - 1));
  }

  /** As in "a, b and 7 more". */
  public static String some(List<String> items, int most) {
    return items.size() <= most
        ? String.join(", ", items)
        : String.format(
            Locale.ROOT,
            "%s and %,d more",
            String.join(", ", items.subList(0, most)),
            items.size() - most);
  }
}
