package io.tulip.core.plan;

import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Type;
import io.tulip.core.wire.Wire;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One ID that feeds a {@link Column}.
 *
 * @param id a field's ID, or the index of a container's part
 * @param type as written, with the reader's fields in its struct
 * @param boxed whether each value is wrapped in a struct, as the only child
 * @param children the columns inside a value
 * @param knownIds every ID that a history at hand gives this struct
 * @param sharesIds whether its struct numbers its fields as the reader's does, rather than being
 *     matched by name
 * @param steps the conversions that lead to the column's type
 */
public record Source(
    int id,
    Type type,
    boolean boxed,
    List<Column> children,
    Set<Integer> knownIds,
    boolean sharesIds,
    List<Step> steps) {

  /**
   * A conversion to a type.
   *
   * @param remedy what to do about a value that does not fit; if null, such a value shows as NULL
   */
  public record Step(Type to, @Nullable String remedy) {}

  public int wireType() {
    return boxed ? Wire.STRUCT : type.wireType();
  }

  /** Whether its wire values are structs, arrays or maps. */
  public boolean isNested() {
    return isContainer() || wireType() == Wire.STRUCT;
  }

  public boolean isContainer() {
    return !boxed && type instanceof ContainerType;
  }
}
