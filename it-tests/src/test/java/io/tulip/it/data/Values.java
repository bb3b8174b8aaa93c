package io.tulip.it.data;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Test values are plain Java: a list for a row, a struct or an array, and BigDecimal, LocalDate,
 * LocalDateTime and byte[] for the scalars that need them. These factories allow NULLs.
 */
public final class Values {
  private Values() {}

  /** A row or a struct, in column order. */
  public static List<Object> row(Object... fields) {
    return Arrays.asList(fields);
  }

  public static List<Object> list(Object... elements) {
    return Arrays.asList(elements);
  }

  public static Map<Object, Object> map(Object... keysAndValues) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }
}
