package io.tulip.ingest.infer;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.values.ColumnNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Gives each key of an input its own field: one that the struct has, or a new one. */
final class FieldNamer {
  private final ColumnNames present;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Field> fields = new HashMap<>();

  /** {@code reserved} holds names that no new field may have. */
  FieldNamer(StructType struct, Collection<String> keys, Set<String> reserved) {
    present = new ColumnNames(struct);
    struct.fields().forEach(field -> taken.add(field.key()));
    taken.addAll(reserved);
    // Keys that want the same name are settled together, so that their order does not count.
    Map<String, List<String>> rivals = new TreeMap<>();
    Set<Field> claimed = new HashSet<>();
    for (String key : keys) {
      Field own = present.exact(key);
      if (own != null) {
        fields.put(key, own);
        claimed.add(own);
      } else {
        rivals
            .computeIfAbsent(Field.key(ColumnNames.plain(key)), unused -> new ArrayList<>())
            .add(key);
      }
    }
    rivals.forEach(
        (name, group) ->
            group.forEach(key -> name(key, group.size() == 1 || key.equals(name), claimed)));
  }

  /** A new field has ID 0, and a type that means nothing. */
  Field fieldOf(String key) {
    return requireNonNull(fields.get(key));
  }

  private void name(String key, boolean hasFirstClaim, Set<Field> claimed) {
    Field similar = present.similar(key);
    if (hasFirstClaim && similar != null && claimed.add(similar)) {
      fields.put(key, similar);
      return;
    }
    String name = ColumnNames.plain(key);
    if (!hasFirstClaim || !taken.add(Field.key(name))) {
      name = ColumnNames.distinct(key);
      if (!taken.add(name)) {
        throw new TulipException(
            "the key '%s' needs the name %s, which is taken; rename one".formatted(key, name));
      }
    }
    fields.put(key, Field.of(0, name, StructType.EMPTY).withComment(name.equals(key) ? null : key));
  }
}
