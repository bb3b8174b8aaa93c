package io.tulip.core.schema;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Internal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The links among one struct's fields. An ID has any number of sources, and one successor at most.
 */
@Internal
public final class Links {
  private final Map<Integer, Field> byId;
  private final Map<Integer, Field> successors = new HashMap<>();

  private final Map<Integer, Field> heirs = new HashMap<>();

  public Links(StructType struct) {
    byId = struct.byId();
    struct.fields().forEach(field -> field.from().forEach(id -> successors.put(id, field)));
  }

  public Set<Integer> ids() {
    return byId.keySet();
  }

  public @Nullable Field find(int id) {
    return byId.get(id);
  }

  public List<Field> sources(Field field) {
    return field.from().stream().map(id -> requireNonNull(find(id))).toList();
  }

  public @Nullable Field successor(Field field) {
    return successors.get(field.id());
  }

  /** Every field that this one continues, the nearest first. */
  public List<Field> ancestors(Field field) {
    List<Field> found = new ArrayList<>(sources(field));
    for (int i = 0; i < found.size(); i++) {
      found.addAll(sources(found.get(i)));
    }
    return found;
  }

  /** The last of the fields that continue this one; itself if none does. */
  Field heir(Field field) {
    if (heirs.isEmpty()) {
      // A successor has the higher ID, so its heir is known first.
      byId.values().stream()
          .sorted(Comparator.comparingInt(Field::id).reversed())
          .forEach(
              each -> {
                Field next = successor(each);
                heirs.put(each.id(), next == null ? each : heir(next));
              });
    }
    return requireNonNull(heirs.get(field.id()));
  }
}
