package io.tulip.tables.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Skipped;
import io.tulip.core.row.RowDecoder;
import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import io.tulip.core.text.TextSlice;
import io.tulip.core.vector.Scalars;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import io.tulip.core.wire.WireBuffer;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.Misfit;
import io.tulip.ingest.values.TimeParser;
import io.tulip.tables.catalog.PartitionNames;
import java.time.LocalDate;
import java.util.ArrayList;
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
 * @param fromFields for each other key, the path of the field that gives its value
 */
public record Partitioning(Map<String, String> fixed, Map<String, String> fromFields) {
  private static final int MAX_NAME_BYTES = 255;
  private static final ScalarType DATE = ScalarType.of(Kind.DATE);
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
      View view, List<String> keys, Conventions.Dates dates) {
    if (fromFields.isEmpty()) {
      return null;
    }
    List<Function<StructVector, String>> parts =
        keys.stream().map(key -> valueOf(key, view.columns(), new TimeParser(dates))).toList();
    RowDecoder decoder = new RowDecoder(Plan.of(View.of(view.history())), NOTHING_IS_SKIPPED);
    return row -> {
      StructVector decoded = decoder.decode(row.array(), 0, row.size());
      return parts.stream().map(part -> part.apply(decoded)).toList();
    };
  }

  private Function<StructVector, String> valueOf(
      String key, StructType columns, TimeParser moment) {
    String constant = fixed.get(key);
    if (constant != null) {
      return row -> constant;
    }
    String path = requireNonNull(fromFields.get(key));
    List<Integer> positions = new ArrayList<>();
    Type type = columns;
    boolean whole = new ColumnNames(columns).find(path) != null;
    for (String name : whole ? new String[] {path} : path.split("\\.", -1)) {
      StructType struct = type instanceof StructType inner ? inner : StructType.EMPTY;
      Field field = new ColumnNames(struct).find(name);
      if (field == null) {
        throw new TulipException(
            "--partition-from names " + path + ", which is not a field of the input");
      }
      positions.add(struct.fields().indexOf(field));
      type = field.type();
    }
    // A fraction's spelling depends on its type, which a later day may change.
    if (!(type instanceof ScalarType scalar)
        || scalar.kind() == Kind.BINARY
        || scalar.shape() == Shape.FLOATING
        || scalar.scale() > 0) {
      throw new TulipException(
          "a partition cannot come from %s, which is of type %s; use a field of text, whole numbers, booleans or times"
              .formatted(path, type.brief()));
    }
    return row -> {
      Vector vector = row;
      for (int position : positions) {
        vector = ((StructVector) vector).child(position);
      }
      String value =
          vector.isNull(0) ? "" : spell(scalar, Scalars.read(scalar.domain(), vector, 0), moment);
      objection(value)
          .or(() -> objectionToLength(key, value))
          .ifPresent(
              reason -> {
                throw new Misfit(reason).under(path);
              });
      return value;
    };
  }

  /** A time gives its day, also once other values have made its column a string. */
  private static String spell(ScalarType type, Object value, TimeParser moment) {
    String text = (type.shape() == Shape.TIMESTAMP ? DATE : type).domain().spell(value);
    return type.shape() == Shape.TEXT
            && moment.parse(new TextSlice().set(text))
            && !moment.isAmbiguous()
        ? DATE.domain().spell(LocalDate.ofEpochDay(moment.epochDay()).atStartOfDay())
        : text;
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
