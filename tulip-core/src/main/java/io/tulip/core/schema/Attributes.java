package io.tulip.core.schema;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What tools remember about a field. Attributes never change how a stored value is decoded, and
 * they pass from a field to the one that continues it. In a logging schema, an empty value removes
 * one.
 */
public record Attributes(Map<String, String> values) {
  public static final Attributes NONE = new Attributes(Map.of());

  /** The key or header whose values ingestion puts here. */
  public static final String KEY = "key";

  /** A key that is known only from the field's comment, so the field's name may be the key too. */
  public static final String LIKELY_KEY = "likely_key";

  /** {@code struct} or {@code text}: it takes the values that its key's main column cannot hold. */
  public static final String SIBLING = "sibling";

  /** Its type is a guess, since it has had no values yet. */
  public static final String GUESSED = "guessed";

  /** It is a string that takes objects and arrays too, as their JSON. */
  public static final String MIXED = "mixed";

  /** It is the map for the keys of its struct that have no column. */
  public static final String OVERFLOW = "overflow";

  /**
   * Its timestamps had offsets ({@code utc}), had none ({@code unstated}), are Spark's local ones
   * in files ({@code none}), or are a table's local ones ({@code local}).
   */
  public static final String ZONE = "zone";

  public static final String ZONE_UTC = "utc";
  public static final String ZONE_UNSTATED = "unstated";
  public static final String ZONE_NONE = "none";
  public static final String ZONE_LOCAL = "local";

  /** The value of an attribute that is written as its name alone. */
  public static final String TRUE = "true";

  public Attributes {
    values = Map.copyOf(values);
  }

  /** These, with the newer ones added, changed or removed. */
  public Attributes updatedBy(Attributes newer) {
    Map<String, String> all = new HashMap<>(values);
    all.putAll(newer.values);
    all.values().removeIf(String::isEmpty);
    return new Attributes(all);
  }

  Attributes with(String name, String value) {
    Map<String, String> all = new HashMap<>(values);
    all.put(name, value);
    return new Attributes(all);
  }

  /** The clause, with a space before it; nothing if there are none. */
  @Override
  public String toString() {
    return values.isEmpty()
        ? ""
        : new TreeMap<>(values)
            .entrySet().stream()
                .map(Attributes::spell)
                .collect(Collectors.joining(", ", " attributes(", ")"));
  }

  private static String spell(Map.Entry<String, String> attribute) {
    String value = attribute.getValue();
    return Lexer.spellName(attribute.getKey())
        + (value.equals(TRUE) ? "" : " = " + Lexer.spellString(value));
  }
}
