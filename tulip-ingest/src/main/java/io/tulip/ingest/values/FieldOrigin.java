package io.tulip.ingest.values;

import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.KeyNames;
import io.tulip.core.schema.Links;
import io.tulip.core.schema.StructType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which key a field is for, as its attributes and its past tell.
 *
 * @param field the last of a line of linked fields: live, or dropped
 * @param isStated whether an attribute gives the key; otherwise it is mostly the field's name
 * @param aliases the names that people have given it, which a producer may use as well
 */
record FieldOrigin(
    Field field, String key, boolean isStated, @Nullable Sibling sibling, Set<String> aliases) {

  /** For each line of a struct's history, the oldest first. */
  static List<FieldOrigin> allOf(StructType struct) {
    List<FieldOrigin> origins = new ArrayList<>();
    Map<String, FieldOrigin> byName = new HashMap<>();
    for (List<Field> line : linesOf(struct)) {
      FieldOrigin origin = of(line, byName);
      origins.add(origin);
      line.forEach(field -> byName.put(field.key(), origin));
    }
    return origins;
  }

  boolean isDropped() {
    return field.isRetired();
  }

  /** Whether a person has renamed a sibling, and so made it a column in its own right. */
  boolean isPromoted() {
    return sibling != null && !field.key().replaceFirst("_+$", "").endsWith(sibling.suffix());
  }

  /** Of several fields for one key the highest wins, so that adding a name again takes it over. */
  int rank() {
    return isDropped() ? 0 : isStated ? 1 : 2;
  }

  private static FieldOrigin of(List<Field> line, Map<String, FieldOrigin> earlier) {
    Field last = line.get(0);
    Field first = line.get(line.size() - 1);
    String stated = last.attribute(Attributes.KEY);
    Set<String> aliases = new LinkedHashSet<>();
    for (Field field : line) {
      if (stated == null || !KeyNames.isMadeFrom(stated, field.name())) {
        aliases.add(field.name());
      }
    }
    if (stated != null) {
      return new FieldOrigin(last, stated, true, Sibling.of(last), aliases);
    }
    FieldOrigin namesake = earlier.get(first.key());
    if (namesake != null
        && namesake.field.key().equals(first.key())
        && namesake.field.until() <= first.since()) {
      // Someone has added a dropped column again.
      aliases.addAll(namesake.aliases);
      return new FieldOrigin(last, namesake.key, false, namesake.sibling, aliases);
    }
    // A schema that is written by hand may have siblings without attributes.
    for (Sibling sibling : Sibling.values()) {
      int length = first.key().length() - sibling.suffix().length();
      FieldOrigin main =
          first.key().endsWith(sibling.suffix())
              ? earlier.get(first.key().substring(0, length))
              : null;
      if (main != null) {
        return new FieldOrigin(last, main.key, false, sibling, aliases);
      }
    }
    String key =
        line.stream()
            .map(field -> field.attribute(Attributes.LIKELY_KEY))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(last.name());
    return new FieldOrigin(last, key, false, null, aliases);
  }

  /** Each field that nothing continues, followed by those that it continues. */
  private static List<List<Field>> linesOf(StructType struct) {
    if (struct.fields().stream().noneMatch(Field::isRetired)) {
      return struct.fields().stream().map(List::of).toList();
    }
    Links links = new Links(struct);
    return struct.fields().stream()
        .filter(field -> links.successor(field) == null)
        .map(field -> Stream.concat(Stream.of(field), links.ancestors(field).stream()).toList())
        .sorted(Comparator.comparingInt(line -> line.get(line.size() - 1).id()))
        .toList();
  }
}
