package io.tulip.core.plan;

import io.tulip.core.schema.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that a query says it will read. A container's entries take the container's. */
public final class Projection {
  public static final Projection ALL = new Projection(null);

  private final @Nullable Map<String, Projection> fields;

  private Projection(@Nullable Map<String, Projection> fields) {
    this.fields = fields;
  }

  /** Each path is a column's name and then its nested fields', and is read with all below it. */
  public static Projection of(Collection<List<String>> paths) {
    Map<String, List<List<String>>> tails = new HashMap<>();
    for (List<String> path : paths) {
      if (path.isEmpty()) {
        return ALL;
      }
      tails
          .computeIfAbsent(Field.key(path.get(0)), unused -> new ArrayList<>())
          .add(path.subList(1, path.size()));
    }
    Map<String, Projection> fields = new HashMap<>();
    tails.forEach((key, below) -> fields.put(key, of(below)));
    return new Projection(fields);
  }

  /** Null if the field is not read. */
  public @Nullable Projection field(Field field) {
    return fields == null ? ALL : fields.get(field.key());
  }
}
