package io.tulip.core.schema;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Internal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Tells whether two histories are the same schema, perhaps at different versions. */
@Internal
public final class Divergence {
  private final String leftName;
  private final String rightName;
  private final int version;

  private Divergence(String leftName, String rightName, int version) {
    this.leftName = leftName;
    this.rightName = rightName;
    this.version = version;
  }

  /** The first difference up to the lower version, in words that use the names given. */
  public static Optional<String> find(
      String leftName, History left, String rightName, History right) {
    if (left.lineage().isPresent()
        && right.lineage().isPresent()
        && !left.lineage().equals(right.lineage())) {
      return Optional.of(
          "the lineages differ: %s has %s, and %s has %s"
              .formatted(leftName, left.title(), rightName, right.title()));
    }
    return new Divergence(leftName, rightName, Math.min(left.version(), right.version()))
        .compare("", left.fields(), right.fields(), 1);
  }

  private Optional<String> compare(String path, StructType left, StructType right, int since) {
    Map<Integer, Field> lefts = cut(left, since);
    Map<Integer, Field> rights = cut(right, since);
    Set<Integer> ids = new TreeSet<>(lefts.keySet());
    ids.addAll(rights.keySet());
    for (int id : ids) {
      Field a = lefts.get(id);
      Field b = rights.get(id);
      if (a == null || b == null || !versioned(a).equals(versioned(b))) {
        return Optional.of(
            "at v%d%s, %s has %s, and %s has %s"
                .formatted(
                    version,
                    path.isEmpty() ? "" : " inside " + path,
                    leftName,
                    a == null ? "no ID " + id : versioned(a),
                    rightName,
                    b == null ? "no ID " + id : versioned(b)));
      }
      StructType inner = a.type().innerStruct();
      if (inner != null) {
        Optional<String> found =
            compare(a.path(path), inner, requireNonNull(b.type().innerStruct()), a.since());
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  /** The fields as they stood at the version; none is older than the struct that holds it. */
  private Map<Integer, Field> cut(StructType struct, int structSince) {
    Map<Integer, Field> cut = new HashMap<>();
    for (Field field : struct.fields()) {
      if (field.since() <= version) {
        int since = Math.max(field.since(), structSince);
        int until = field.until() > version ? Field.NEVER : field.until();
        cut.put(
            field.id(),
            new Field(
                field.id(),
                field.key(),
                field.type(),
                since,
                until,
                field.from(),
                null,
                Attributes.NONE));
      }
    }
    return cut;
  }

  private static Field versioned(Field field) {
    return field.mapStruct(unused -> StructType.EMPTY);
  }
}
