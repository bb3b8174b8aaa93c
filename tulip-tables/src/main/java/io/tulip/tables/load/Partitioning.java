package io.tulip.tables.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Skipped;
import io.tulip.core.row.RowDecoder;
import io.tulip.core.schema.View;
import io.tulip.core.vector.StructVector;
import io.tulip.core.wire.WireBuffer;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.Misfit;
import io.tulip.tables.catalog.PartitionNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which partition each row belongs in. Keys are in lower case, as Hive keeps them.
 *
 * @param fixed the value of each key that has one for the whole run
 * @param fromFields for each other key, the path of the field that gives its value, perhaps inside
 *     {@code day()}, {@code hour()} or {@code value()}
 */
public record Partitioning(Map<String, String> fixed, Map<String, String> fromFields) {
  private static final int MAX_NAME_BYTES = 255;
  private static final Skipped NOTHING_IS_SKIPPED =
      (structPath, id, values) -> {
        throw new IllegalStateException("a row has ID " + id + ", which its own schema lacks");
      };

  List<String> keys() {
    return Stream.concat(fixed.keySet().stream(), fromFields.keySet().stream()).toList();
  }

  /** Why Hive cannot have a partition with this value, if it cannot. */
  public static Optional<String> objection(String value) {
    boolean usable =
        !value.isEmpty()
            && value.equals(value.strip())
            && !value.equals("__HIVE_DEFAULT_PARTITION__")
            && value.chars().noneMatch(Character::isISOControl);
    return usable
        ? Optional.empty()
        : Optional.of(
            "a partition's value cannot be empty, begin or end with a space, or hold a control character");
  }

  /** The partition of every row, if no key takes its value from a field. */
  List<String> fixedValues(List<String> keys) {
    return fromFields.isEmpty() ? keys.stream().map(fixed::get).toList() : List.of();
  }

  /**
   * Gives a row's values for the keys, in their order. It serves one thread. Null if all are fixed.
   */
  @Nullable Function<WireBuffer, List<String>> newRouter(
      View view, List<String> keys, Conventions conventions) {
    if (fromFields.isEmpty()) {
      return null;
    }
    List<Function<StructVector, String>> parts =
        keys.stream().map(key -> valueOf(key, view, conventions)).toList();
    RowDecoder decoder = new RowDecoder(Plan.of(View.of(view.history())), NOTHING_IS_SKIPPED);
    return row -> {
      StructVector decoded = decoder.decode(row.array(), 0, row.size());
      return parts.stream().map(part -> part.apply(decoded)).toList();
    };
  }

  private Function<StructVector, String> valueOf(String key, View view, Conventions conventions) {
    String constant = fixed.get(key);
    if (constant != null) {
      return row -> constant;
    }
    PartitionField field =
        new PartitionField(requireNonNull(fromFields.get(key)), view, conventions);
    return row -> {
      String value = field.valueIn(row);
      objection(value)
          .or(() -> objectionToLength(key, value))
          .ifPresent(
              reason -> {
                throw new Misfit(reason).under(field.path());
              });
      return value;
    };
  }

  private static Optional<String> objectionToLength(String key, String value) {
    // No character takes more than three bytes, escaped or not.
    boolean fits =
        3 * (key.length() + value.length()) < MAX_NAME_BYTES
            || PartitionNames.of(List.of(key), List.of(value)).getBytes(UTF_8).length
                <= MAX_NAME_BYTES;
    return fits
        ? Optional.empty()
        : Optional.of(
            "a partition's directory cannot have a name of more than " + MAX_NAME_BYTES + " bytes");
  }
}
