package io.tulip.it.ingest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.Formerly;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.testing.Seeds;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Batches of random JSON, between renames and drops. No batch is refused, and after each step every
 * row ever loaded reads back as its record, but for the keys that were dropped.
 */
class RandomDriftIT {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final List<String> KEYS = List.of("a", "b", "c", "Price $", "price");
  private static final List<List<String>> SCALARS =
      List.of(
          List.of("0", "-7", "200", "7500000000"),
          List.of("1", "9007199254740993", "18446744073709551615"),
          List.of("2", "0.5", "12.25", "0.00018405914306640625", "1e-3"),
          List.of("0.1234567890123456789012", "1e999"),
          List.of("true", "false"),
          List.of("\"x\"", "\"\"", "\"200\"", "\"true\"", "\"é\\n\""),
          List.of("\"2027-01-02\""),
          List.of("\"2027-01-02\"", "\"2027-01-02T03:04:05\"", "\"2027-01-02T03:04:05.123456789\""),
          List.of("\"2027-01-02T03:04:05Z\"", "\"2027-01-02T00:00:00+02:00\""),
          List.of("null"));

  private final Random random = Seeds.random();
  private final List<JsonNode> records = new ArrayList<>();

  // The test's own account of the top-level columns: the key of each, and the keys that are gone.
  private final Map<String, String> keysByColumn = new HashMap<>();
  private final Set<String> dropped = new HashSet<>();
  private DirectoryCatalog table;

  @Test
  void everyValueReadsBackFromItsColumnOrASibling(@TempDir Path root) throws IOException {
    Set<String> seen = new HashSet<>();
    for (int trial = 0; trial < 120; trial++) {
      table = new DirectoryCatalog(root.resolve("t" + trial));
      Stream.of(records, keysByColumn.keySet(), dropped).forEach(Collection::clear);
      for (int step = 0; step < 7; step++) {
        if (step == 0 || random.nextInt(4) > 0) {
          table.ingest(Files.writeString(root.resolve("in.json"), batch()));
          columns()
              .forEach(field -> keysByColumn.putIfAbsent(field.name(), field.attribute("key")));
        } else {
          alter(columns().get(random.nextInt(columns().size())), "renamed" + step);
        }
        check();
      }
      Stream.of("__struct", "__text", "renamed", "double since", "decimal")
          .filter(table.history.toString()::contains)
          .forEach(seen::add);
    }
    assertThat(seen).hasSize(5);
  }

  private String batch() throws IOException {
    Supplier<String> shape = objects(0);
    StringBuilder text = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      ObjectNode record =
          (ObjectNode) JSON.readTree((random.nextInt(4) == 0 ? objects(0) : shape).get());
      records.add(record.put("id", records.size()));
      text.append(record).append('\n');
    }
    return text.toString();
  }

  /** Values that are mostly alike, as within one day's log. */
  private Supplier<String> values(int depth) {
    int form = random.nextInt(depth < 3 ? 6 : 4);
    if (form < 4) {
      List<String> kind = SCALARS.get(random.nextInt(SCALARS.size()));
      return () -> kind.get(random.nextInt(kind.size()));
    }
    if (form == 4) {
      return objects(depth);
    }
    Supplier<String> elements = values(depth + 1);
    return () -> Stream.generate(elements).limit(random.nextInt(3)).collect(joining(",", "[", "]"));
  }

  private Supplier<String> objects(int depth) {
    List<String> keys = depth > 0 && random.nextInt(4) == 0 ? List.of("a.org", "b.org") : KEYS;
    Map<String, Supplier<String>> fields = new LinkedHashMap<>();
    keys.stream()
        .filter(key -> random.nextBoolean())
        .forEach(key -> fields.put(key, values(depth + 1)));
    return () ->
        fields.entrySet().stream()
            .map(field -> '"' + field.getKey() + "\":" + field.getValue().get())
            .collect(joining(",", "{", "}"));
  }

  /** Renames a column, or drops all of its key's columns. */
  private void alter(Field column, String newName) {
    String key = keysByColumn.get(column.name());
    if (key.equals("id")) {
      return;
    }
    List<Field> fields = new ArrayList<>(columns());
    Map<List<String>, Formerly> formerly = new HashMap<>();
    if (random.nextInt(3) == 0) {
      fields.removeIf(field -> keysByColumn.get(field.name()).equals(key));
      dropped.add(key);
    } else {
      fields.set(fields.indexOf(column), Field.of(0, newName, column.type()));
      formerly.put(List.of(newName), new Formerly.Name(column.name()));
      keysByColumn.remove(column.name());
      keysByColumn.put(newName, key);
    }
    table.history =
        Evolution.exact("")
            .apply(table.history, new LoggingSchema("t", new StructType(fields), formerly));
  }

  private void check() throws IOException {
    List<Map<String, Object>> rows = table.rows();
    assertThat(rows).hasSameSizeAs(records);
    assertThat(columns())
        .allMatch(field -> keysByColumn.get(field.name()).equals(field.attribute("key")));
    assertThat(columns()).noneMatch(field -> dropped.contains(field.attribute("key")));
    for (Map<String, Object> row : rows) {
      ObjectNode record =
          records.get(((Long) row.get("id")).intValue()).<ObjectNode>deepCopy().remove(dropped);
      assertThat(isSame(record, row, table.history.columns()))
          .as(() -> record + " reads as " + row + " under " + table.history + " after " + records)
          .isTrue();
    }
  }

  private List<Field> columns() {
    return table.history.columns().fields();
  }

  private static boolean isSame(JsonNode json, Object value, Type type) throws IOException {
    if (json.isNull() || value == null) {
      return json.isNull() && value == null;
    }
    if (type instanceof ScalarType) {
      return isSameScalar(json, value);
    }
    if (type instanceof StructType struct) {
      return json.isObject() && isSameStruct(json, (Map<?, ?>) value, struct);
    }
    boolean isSame;
    if (type instanceof MapType map) {
      isSame = json.isObject() && json.size() == ((Map<?, ?>) value).size();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        isSame = isSame && isSame(json.get((String) entry.getKey()), entry.getValue(), map.value());
      }
      return isSame;
    }
    List<?> elements = (List<?>) value;
    isSame = json.isArray() && json.size() == elements.size();
    for (int i = 0; isSame && i < elements.size(); i++) {
      isSame = isSame(json.get(i), elements.get(i), ((ArrayType) type).element());
    }
    return isSame;
  }

  /** Each value is in exactly one place, and no place has any other. */
  private static boolean isSameStruct(JsonNode json, Map<?, ?> row, StructType struct)
      throws IOException {
    ObjectNode left = json.deepCopy();
    for (Field field : struct.fields()) {
      Object value = row.get(field.name());
      if (value != null && field.attribute("overflow") != null) {
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          if (!isSame(left.remove((String) entry.getKey()), entry.getValue(), ScalarType.STRING)) {
            return false;
          }
        }
      } else if (value != null) {
        JsonNode own = left.remove(field.attribute("key"));
        if (own == null || !isSame(own, value, field.type())) {
          return false;
        }
      }
    }
    return StreamSupport.stream(left.spliterator(), false).allMatch(JsonNode::isNull);
  }

  private static boolean isSameScalar(JsonNode json, Object value) throws IOException {
    if (value instanceof String text) {
      return text.equals(json.isTextual() ? json.textValue() : json.toString());
    }
    if (value instanceof Boolean truth) {
      return json.isBoolean() && json.booleanValue() == truth;
    }
    if (value instanceof Number number) {
      return json.isNumber()
          && json.decimalValue().compareTo(new BigDecimal(number.toString())) == 0;
    }
    String text = json.asText();
    Instant written =
        text.length() == 10
            ? Instant.parse(text + "T00:00:00Z")
            : OffsetDateTime.parse(text.matches(".*(Z|\\+.*)") ? text : text + "Z").toInstant();
    return value instanceof LocalDate date ? text.equals(date.toString()) : written.equals(value);
  }
}
