package io.tulip.ingest.values;

import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.CommentFacts;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.KeyNames;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which fields of a struct take which key or header, through renames, drops and siblings. */
public final class ColumnNames {
  /** The map that takes a struct's keys when they are too many to be fields. */
  public static final Field OVERFLOW =
      Field.of(0, "other_fields", new MapType(ScalarType.STRING, ScalarType.STRING, true))
          .withComment(CommentFacts.OVERFLOW_COMMENT)
          .withAttribute(Attributes.OVERFLOW, Attributes.TRUE);

  private static final Pattern SPACING = Pattern.compile("[\\h\\s_]+");

  private final Map<String, KeyColumns> byKey = new LinkedHashMap<>();
  private final Map<String, KeyColumns> byAlias = new HashMap<>();
  private final Map<String, KeyColumns> byName = new HashMap<>();
  private final Map<String, List<KeyColumns>> byLikeness = new HashMap<>();
  private @Nullable Field overflow;

  /** The struct is as a history has it, with its retired fields. */
  public ColumnNames(StructType struct) {
    Map<String, FieldOrigin> mains = new LinkedHashMap<>();
    Map<List<Object>, FieldOrigin> siblings = new HashMap<>();
    List<FieldOrigin> origins = new ArrayList<>();
    for (FieldOrigin origin : FieldOrigin.allOf(struct)) {
      Field field = origin.field();
      if (isOverflow(field)) {
        overflow = origin.isDropped() ? overflow : field;
        if (origin.isDropped()) {
          continue;
        }
      }
      origins.add(origin);
      if (origin.sibling() == null) {
        mains.merge(
            origin.key(), origin, (older, newer) -> older.rank() > newer.rank() ? older : newer);
      } else if (origin.isDropped() || origin.sibling().suits(field)) {
        siblings.put(List.of(origin.key(), origin.sibling()), origin);
      }
    }
    origins.removeIf(FieldOrigin::isDropped);
    for (FieldOrigin origin : origins) {
      if (origin.isPromoted() && takeIfVacant(origin.key(), origin, mains)) {
        siblings.values().remove(origin);
      }
    }
    // The others, such as siblings, go by their own names, so that a table's export loads again.
    for (FieldOrigin origin : origins) {
      if (!origin.equals(mains.get(origin.key()))) {
        takeIfVacant(origin.field().name(), origin, mains);
      }
    }
    mains.forEach((key, main) -> add(key, main, siblings));
  }

  /**
   * The columns in order, each named by its key, for records without a header. Dropped ones are
   * there as retired, and siblings have their attribute.
   */
  public static StructType keysOf(StructType struct) {
    IdentityHashMap<Field, String> keys = new IdentityHashMap<>();
    Set<Field> siblings = Collections.newSetFromMap(new IdentityHashMap<>());
    for (KeyColumns columns : new ColumnNames(struct).all()) {
      keys.put(columns.main(), columns.key());
      Stream.of(columns.struct(), columns.text()).filter(Objects::nonNull).forEach(siblings::add);
    }
    List<Field> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      if (!field.isRetired() || keys.containsKey(field)) {
        Field named =
            field.withName(keys.getOrDefault(field, field.name())).withAttributes(Attributes.NONE);
        fields.add(
            (siblings.contains(field)
                    ? named.withAttribute(Attributes.SIBLING, Attributes.TRUE)
                    : named)
                .mapStruct(ColumnNames::keysOf));
      }
    }
    return new StructType(fields);
  }

  /**
   * Which of {@link #keysOf}'s fields so many values are. Their writer may still send a dropped
   * column, and knows of no sibling unless it has exported the table.
   */
  public static List<Field> layout(StructType keys, int width) {
    if (keys.fields().stream()
        .allMatch(field -> !field.isRetired() && field.attributes().values().isEmpty())) {
      return keys.fields();
    }
    List<Field> ever =
        keys.fields().stream().filter(field -> field.attributes().equals(Attributes.NONE)).toList();
    List<Field> current = ever.stream().filter(field -> !field.isRetired()).toList();
    List<Field> exported = keys.fields().stream().filter(field -> !field.isRetired()).toList();
    if (width <= current.size()) {
      return current;
    }
    return (width == exported.size() && width != ever.size()) ? exported : ever;
  }

  public Collection<KeyColumns> all() {
    return byKey.values();
  }

  /** The columns that were made for this very key, unless a live one has taken their place. */
  public @Nullable KeyColumns exact(String key) {
    KeyColumns own = byKey.get(key);
    KeyColumns named = byAlias.get(key);
    return own != null && own.isDropped() && named != null && !named.isDropped() ? null : own;
  }

  /** The columns that a person gave this name, or whose key differs only in case and spacing. */
  public @Nullable KeyColumns similar(String key) {
    KeyColumns named = byAlias.get(key);
    if (named != null) {
      return named;
    }
    List<KeyColumns> alike = byLikeness.getOrDefault(likeness(key), List.of());
    List<KeyColumns> live = alike.stream().filter(columns -> !columns.isDropped()).toList();
    if (live.size() > 1) {
      KeyColumns namesake = byName.get(Field.key(KeyNames.plain(key)));
      return namesake != null && live.contains(namesake) ? namesake : null;
    }
    return alike.isEmpty() ? null : (live.isEmpty() ? alike : live).get(0);
  }

  /** Where a key's values go, which in a schema that is written by hand only a name may tell. */
  public @Nullable KeyColumns find(String key) {
    KeyColumns own = exact(key);
    KeyColumns found = own != null ? own : similar(key);
    if (found != null) {
      return found;
    }
    KeyColumns namesake = byName.get(Field.key(KeyNames.plain(key)));
    return namesake != null
            && (Field.key(key).equals(namesake.main().key())
                || (overflow == null && namesake.key().equals(namesake.main().name())))
        ? namesake
        : null;
  }

  public @Nullable Field overflow() {
    return overflow;
  }

  public static boolean isOverflow(Field field) {
    return field.type().equals(OVERFLOW.type()) && field.attribute(Attributes.OVERFLOW) != null;
  }

  private static boolean takeIfVacant(
      String key, FieldOrigin origin, Map<String, FieldOrigin> mains) {
    FieldOrigin holder = mains.get(key);
    boolean isVacant = holder == null || holder.isDropped();
    if (isVacant) {
      mains.put(key, origin);
    }
    return isVacant;
  }

  private void add(String key, FieldOrigin main, Map<List<Object>, FieldOrigin> siblings) {
    FieldOrigin struct = siblings.get(List.of(key, Sibling.STRUCT));
    FieldOrigin text = siblings.get(List.of(key, Sibling.TEXT));
    var columns =
        new KeyColumns(
            key,
            main.field(),
            struct == null ? null : struct.field(),
            text == null ? null : text.field());
    byKey.put(key, columns);
    if (!columns.isDropped()) {
      byName.put(main.field().key(), columns);
    }
    for (String alias : main.aliases()) {
      byAlias.merge(
          alias, columns, (one, other) -> hasBetterClaim(one, alias, other) ? one : other);
    }
    Stream.concat(Stream.of(key), main.aliases().stream())
        .map(ColumnNames::likeness)
        .distinct()
        .forEach(
            like -> byLikeness.computeIfAbsent(like, unused -> new ArrayList<>()).add(columns));
  }

  private static boolean hasBetterClaim(KeyColumns one, String name, KeyColumns other) {
    return other.isDropped() || (!one.isDropped() && one.main().name().equals(name));
  }

  private static String likeness(String key) {
    return Field.key(SPACING.matcher(key.strip()).replaceAll("_"));
  }
}
