package io.tulip.tables.hive;

import static java.util.stream.Collectors.joining;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.core.table.SqlTypes;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table's definition says, apart from its format.
 *
 * @param buckets the CLUSTERED BY clause, or nothing
 */
public record TableLayout(
    StructType columns, StructType keys, String buckets, @Nullable String comment) {
  private static final Pattern SORT_COLUMN = Pattern.compile("Order\\(col:(.*?), order:(\\d)\\)");
  // Hive prints these without quotes.
  private static final Pattern NESTED_NAME = Pattern.compile("(?<=[<,])([^<>,:()]+):");
  private static final List<String> NO_COMMENT = List.of("", "from deserializer");

  /** Fails for a column that a Tulip table cannot have. */
  public static TableLayout of(Description table) {
    return new TableLayout(
        fields(table.columnRows()),
        fields(table.keyRows()),
        table.isBucketed() ? buckets(table) : "",
        table.properties().get("comment"));
  }

  /** Those that make another table write the same files as this Tulip table. */
  public static Map<String, String> tulipProperties(HiveSession hive, TableName table)
      throws IOException {
    return TableState.load(hive, table).properties();
  }

  /** All but the comments, in order and in words, as in {@code column status int}. */
  public List<String> parts() {
    return Stream.of(
            spell("column", columns),
            spell("partition column", keys),
            Stream.of(buckets).filter(clause -> !clause.isEmpty()))
        .flatMap(parts -> parts)
        .toList();
  }

  private static Stream<String> spell(String kind, StructType struct) {
    return struct.fields().stream()
        .map(field -> kind + " " + field.key() + " " + SqlTypes.spell(field.type()));
  }

  private static StructType fields(List<List<String>> rows) {
    List<Field> fields = new ArrayList<>();
    for (List<String> row : rows) {
      String name = row.get(0).strip();
      String type = row.get(1).strip();
      try {
        String spelled = Sql.name(name) + " " + NESTED_NAME.matcher(type).replaceAll("`$1`:");
        Field field = LoggingSchema.parse("t {" + spelled + "}").fields().fields().get(0);
        String comment =
            NO_COMMENT.contains(row.get(2).strip()) ? null : Description.unescape(row.get(2));
        fields.add(Field.of(fields.size() + 1, name, field.type()).withComment(comment));
      } catch (TulipException e) {
        throw new TulipException("Tulip cannot hold the column %s %s".formatted(name, type));
      }
    }
    return new StructType(fields);
  }

  private static String buckets(Description table) {
    String listed = table.value("Bucket Columns:");
    String clustered =
        Stream.of(listed.substring(1, listed.length() - 1).split(", ", -1))
            .map(Sql::name)
            .collect(joining(", "));
    String sorted =
        SORT_COLUMN
            .matcher(table.value("Sort Columns:"))
            .results()
            .map(order -> Sql.name(order.group(1)) + (order.group(2).equals("0") ? " DESC" : ""))
            .collect(joining(", "));
    return "CLUSTERED BY (%s)%s INTO %s BUCKETS"
        .formatted(
            clustered,
            sorted.isEmpty() ? "" : " SORTED BY (" + sorted + ")",
            table.value("Num Buckets:"));
  }
}
