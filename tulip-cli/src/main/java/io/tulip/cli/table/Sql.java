package io.tulip.cli.table;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells users' text so that Hive, Beeline and Spark all take it as text. */
final class Sql {
  // Beeline splits at a semicolon, and both engines expand a dollar sign, even inside quotes.
  private static final Pattern FRAGILE = Pattern.compile("['\"\\\\;$\\p{Cc}]");

  private Sql() {}

  static String string(String text) {
    return "'"
        + FRAGILE
            .matcher(text)
            .replaceAll(c -> String.format("\\\\u%04X", (int) c.group().charAt(0)))
        + "'";
  }

  static String name(String name) {
    if (name.contains("${") || name.chars().anyMatch(Character::isISOControl)) {
      throw new TulipException("SQL has no way to spell the name " + name + "; rename it");
    }
    return "`" + name.replace("`", "``") + "`";
  }

  /** A column list in parentheses. */
  static String columns(StructType columns) {
    return block(
        columns.fields().stream()
            .map(
                field ->
                    name(field.key())
                        + " "
                        + type(field.type())
                        + (field.comment() == null ? "" : " COMMENT " + string(field.comment()))));
  }

  /** Table properties in parentheses. */
  static String properties(Map<String, String> properties) {
    return block(
        properties.entrySet().stream()
            .map(property -> string(property.getKey()) + " = " + string(property.getValue())));
  }

  private static String block(Stream<String> items) {
    return items.collect(Collectors.joining(",\n  ", "(\n  ", "\n)"));
  }

  static String type(Type type) {
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> name(field.key()) + ": " + type(field.type()))
          .collect(Collectors.joining(", ", "struct<", ">"));
    }
    if (type instanceof ContainerType container) {
      return container.parts().stream()
          .map(part -> type(part.type()))
          .collect(Collectors.joining(", ", type instanceof MapType ? "map<" : "array<", ">"));
    }
    return ((ScalarType) type).kind() == ScalarType.Kind.TIMESTAMP ? "timestamp" : type.toString();
  }
}
