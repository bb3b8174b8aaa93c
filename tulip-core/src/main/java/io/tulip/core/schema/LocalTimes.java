package io.tulip.core.schema;

import io.tulip.core.Internal;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Marks the timestamps that are a date and a time of day, and not an instant. Every engine shows a
 * table's local times with the same digits, whatever its zone.
 */
@Internal
public final class LocalTimes {
  private LocalTimes() {}

  public static boolean areIn(Field field) {
    return Attributes.ZONE_LOCAL.equals(field.attribute(Attributes.ZONE));
  }

  /** Whether an engine that has both kinds of timestamp shows the field's without a zone. */
  public static boolean areZoneless(Field field) {
    return areIn(field) || Attributes.ZONE_NONE.equals(field.attribute(Attributes.ZONE));
  }

  /** The zone that a new value must have, or null for any: SQL's column takes an instant as UTC. */
  public static @Nullable String requiredZone(Field field) {
    return areIn(field) ? null : field.attribute(Attributes.ZONE);
  }

  /** Marks every field of timestamps, at any depth. */
  public static StructType markAll(StructType struct) {
    return mark(struct, field -> true);
  }

  /** Marks those that the files say have no zone. */
  public static StructType markZoneless(StructType struct) {
    return mark(struct, field -> Attributes.ZONE_NONE.equals(field.attribute(Attributes.ZONE)));
  }

  /** Looks through arrays and maps, but not into structs, whose fields have marks of their own. */
  public static boolean holdsTimestamps(Type type) {
    return type instanceof ContainerType container
        ? container.parts().stream().anyMatch(part -> holdsTimestamps(part.type()))
        : type instanceof ScalarType scalar && scalar.kind() == ScalarType.Kind.TIMESTAMP;
  }

  private static StructType mark(StructType struct, Predicate<Field> isLocal) {
    return new StructType(
        struct.fields().stream()
            .map(field -> field.mapStruct(inner -> mark(inner, isLocal)))
            .map(
                field ->
                    holdsTimestamps(field.type()) && isLocal.test(field)
                        ? field.withAttribute(Attributes.ZONE, Attributes.ZONE_LOCAL)
                        : field)
            .toList());
  }
}
