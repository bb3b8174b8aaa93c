package io.tulip.ingest.infer;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.KeyNames;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.KeyColumns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives each key of an input its own columns: those that the struct has, or a new field. */
final class FieldNamer {
  private final ColumnNames present;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, KeyColumns> known = new HashMap<>();
  private final Map<String, String> newNames = new HashMap<>();

  /** {@code reserved} holds names that no new field may have. */
  FieldNamer(
      StructType struct, ColumnNames present, Collection<String> keys, Set<String> reserved) {
    this.present = present;
    struct.fields().stream()
        .filter(field -> !field.isRetired())
        .forEach(field -> taken.add(field.key()));
    // Only a person brings a dropped name back.
    present.all().forEach(columns -> taken.add(columns.main().key()));
    taken.addAll(reserved);
    // Keys that want the same name are settled together, so that their order does not count.
    Map<String, List<String>> rivals = new TreeMap<>();
    Set<KeyColumns> claimed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (String key : keys) {
      KeyColumns own = present.exact(key);
      if (own != null) {
        known.put(key, own);
        claimed.add(own);
      } else {
        rivals
            .computeIfAbsent(Field.key(KeyNames.plain(key)), unused -> new ArrayList<>())
            .add(key);
      }
    }
    rivals.forEach(
        (name, group) ->
            group.forEach(key -> name(key, group.size() == 1 || key.equals(name), claimed)));
  }

  /** Null for a key that needs a {@linkplain #newField new field}. */
  @Nullable KeyColumns columnsOf(String key) {
    return known.get(key);
  }

  /**
   * It has ID 0, and a type that means nothing.
   *
   * @param statesKey whether it needs its key as an attribute even if that is its name
   */
  Field newField(String key, boolean statesKey) {
    Field field = Field.of(0, requireNonNull(newNames.get(key)), StructType.EMPTY);
    if (field.name().equals(key)) {
      // Otherwise it would be taken for a sibling.
      return statesKey || key.contains("__") ? field.withAttribute(Attributes.KEY, key) : field;
    }
    return field.withComment(key).withAttribute(Attributes.KEY, key);
  }

  /** A name that starts so, and is not in use. */
  String spareName(String wanted) {
    String name = wanted;
    while (!taken.add(Field.key(name))) {
      name += "_";
    }
    return name;
  }

  private void name(String key, boolean hasFirstClaim, Set<KeyColumns> claimed) {
    KeyColumns similar = present.similar(key);
    if (similar != null && (similar.isDropped() || (hasFirstClaim && claimed.add(similar)))) {
      known.put(key, similar);
      return;
    }
    String name = KeyNames.plain(key);
    if (!hasFirstClaim || !taken.add(Field.key(name))) {
      name = KeyNames.distinct(key);
      if (!taken.add(name)) {
        throw new TulipException(
            "the key '%s' needs the name %s, which is taken; rename one".formatted(key, name));
      }
    }
    newNames.put(key, name);
  }
}
