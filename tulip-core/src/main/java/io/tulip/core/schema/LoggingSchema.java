package io.tulip.core.schema;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an engineer writes: names and types. {@link Evolution} turns it into a history's next
 * version.
 *
 * @param fields their IDs mean nothing
 * @param formerly by the {@link Field#key}s from the row down to the field
 */
public record LoggingSchema(String name, StructType fields, Map<List<String>, Formerly> formerly) {
  public LoggingSchema {
    formerly = Map.copyOf(formerly);
  }

  /** A line break in a comment is the same whichever system saved the file. */
  public static LoggingSchema parse(String text) {
    return new SchemaParser(text.replaceAll("\r\n?", "\n")).loggingSchema();
  }

  /** The text that {@link #parse} reads, with a line for each field. */
  @Override
  public String toString() {
    return Lexer.spellName(name) + " {" + spellFields(fields, List.of()) + "}";
  }

  private String spellFields(StructType struct, List<String> parent) {
    String indent = "\n" + "  ".repeat(parent.size());
    return struct.fields().stream()
        .map(field -> indent + "  " + spellField(field, parent))
        .collect(Collectors.joining(",", "", indent));
  }

  private String spellField(Field field, List<String> parent) {
    List<String> keys = Stream.concat(parent.stream(), Stream.of(field.key())).toList();
    String type = field.type().brief();
    StructType inner = field.type().innerStruct();
    Formerly clause = formerly.get(keys);
    return Lexer.spellName(field.name())
        + " "
        + (inner == null
            ? type
            : type.replace("struct", "struct<" + spellFields(inner, keys) + ">"))
        + (clause == null ? "" : " " + clause)
        + field.attributes()
        + (field.comment() == null ? "" : " comment " + Lexer.spellString(field.comment()));
  }
}
