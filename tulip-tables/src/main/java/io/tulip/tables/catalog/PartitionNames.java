package io.tulip.tables.catalog;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The names of partitions' directories, as Hive and Spark make them. */
public final class PartitionNames {
  private static final Pattern ESCAPED =
      Pattern.compile("[\\x00-\\x1f\\x7f\"#%'*/:=?\\\\{\\[\\]^]");

  private PartitionNames() {}

  /** As in {@code ds=2027-01-02/hr=08}. */
  public static String of(List<String> keys, List<String> values) {
    return IntStream.range(0, keys.size())
        .mapToObj(i -> escape(Field.key(keys.get(i))) + "=" + escape(values.get(i)))
        .collect(Collectors.joining("/"));
  }

  /** For a value that its column's type spells otherwise or, given null, cannot hold. */
  public static TulipException misspelled(
      String key, String type, String value, @Nullable String spelling) {
    return new TulipException(
        "the partition column %s is of type %s, %s"
            .formatted(
                key,
                type,
                spelling == null
                    ? "which cannot hold " + value
                    : "so write " + value + " as " + spelling));
  }

  private static String escape(String text) {
    return ESCAPED.matcher(text).replaceAll(c -> "%%%02X".formatted((int) c.group().charAt(0)));
  }
}
