package io.tulip.logger.form;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.schema.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stops the fields that a struct carries along from contradicting one that is set. */
@Internal
public final class KeptFields {
  private KeptFields() {}

  /** The struct that a field is or holds. */
  public static StructType inner(StructType struct, int id) {
    return requireNonNull(requireNonNull(struct.byId().get(id)).type().innerStruct());
  }

  /**
   * What is still kept once a NULL field is set. A field that has a value needs no such care: the
   * row has none under the IDs that it continues, nor under any that continues it.
   */
  static List<RawField> afterSet(List<RawField> kept, StructType struct, int id) {
    Map<Integer, Field> known = struct.byId();
    for (RawField field : kept) {
      if (field.id() > id
          && field.id() != RowMetadata.FIELD.id()
          && !known.containsKey(field.id())) {
        throw new TulipException(
                "cannot set field %s: the row has ID %d of a newer version, which may be that field renamed or retyped, and would hide the change"
                    .formatted(requireNonNull(known.get(id)).name(), field.id()))
            .withRemedy(
                "Decode the row with the newer history, or call dropUnknownFields() to do without its newer fields");
      }
    }
    // A lossy retype shows such a value as NULL, but readers of its own version would still see it.
    Set<Integer> replaced = new HashSet<>();
    addSources(known, id, replaced);
    return kept.stream().filter(field -> !replaced.contains(field.id())).toList();
  }

  private static void addSources(Map<Integer, Field> known, int id, Set<Integer> sources) {
    for (int source : requireNonNull(known.get(id)).from()) {
      sources.add(source);
      addSources(known, source, sources);
    }
  }
}
