package io.tulip.tables.catalog;

import io.tulip.core.schema.Field;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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

  private static String escape(String text) {
    return ESCAPED.matcher(text).replaceAll(c -> "%%%02X".formatted((int) c.group().charAt(0)));
  }
}
