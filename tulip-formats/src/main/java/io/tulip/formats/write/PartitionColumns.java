package io.tulip.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tulip.core.file.Scan;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.storage.Place;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Vector;
import io.tulip.hadoop.Locations;
import io.tulip.tables.catalog.PartitionNames;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The string columns that directories named {@code key=value} add to the rows of their files. */
final class PartitionColumns {
  // A listing may spell these otherwise than the user has.
  private static final Pattern SCHEME_AND_HOST = Pattern.compile("^[^/]*:(//[^/]*)?");

  private final int sharedDepth;
  private final Set<String> fileColumns;
  private final Map<String, Field> columns = new LinkedHashMap<>();

  /** Directories count below the deepest one that holds all the locations. */
  PartitionColumns(List<String> locations, StructType fileColumns) throws IOException {
    List<String> shared = null;
    for (String location : locations) {
      List<String> names = namesIn(Locations.place(location));
      int differ = shared == null ? -1 : Arrays.mismatch(shared.toArray(), names.toArray());
      shared = differ < 0 ? names : names.subList(0, differ);
    }
    sharedDepth = requireNonNull(shared).size();
    this.fileColumns = fileColumns.fields().stream().map(Field::key).collect(Collectors.toSet());
  }

  /** Adds the file's keys to the columns, and returns its values by {@link Field#key}. */
  Map<String, String> add(Place file) {
    Map<String, String> values = new HashMap<>();
    Set<String> taken = new HashSet<>();
    List<String> names = namesIn(file);
    for (int depth = sharedDepth; depth < names.size() - 1; depth++) {
      String[] parts = names.get(depth).split("=", 2);
      if (parts.length == 2 && !parts[0].isEmpty()) {
        String name = PartitionNames.decode(parts[0]);
        while (fileColumns.contains(Field.key(name)) || !taken.add(Field.key(name))) {
          name += "_";
        }
        columns.putIfAbsent(Field.key(name), Field.of(0, name, ScalarType.STRING));
        if (!parts[1].equals(PartitionNames.NULL)) {
          values.put(Field.key(name), PartitionNames.decode(parts[1]));
        }
      }
    }
    return values;
  }

  List<Field> fields() {
    return List.copyOf(columns.values());
  }

  /** A whole batch of one value. */
  static Vector constant(@Nullable String value) {
    ScalarVector vector = new ScalarVector();
    vector.fillNulls(Scan.BATCH_ROWS);
    if (value != null) {
      vector.bytes = value.getBytes(UTF_8);
      vector.mayHaveNulls = false;
      Arrays.fill(vector.values, ScalarVector.slice(0, vector.bytes.length));
    }
    return vector;
  }

  private static List<String> namesIn(Place place) {
    String path = SCHEME_AND_HOST.matcher(Locations.qualified(place.toString())).replaceFirst("");
    return List.of(path.split("/"));
  }
}
