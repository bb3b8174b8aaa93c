package io.tulip.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.tulip.cli.hive.ResultColumn;
import io.tulip.core.text.ControlCharacters;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** JSON lines: an object for each row. Numbers keep every digit that Hive gave. */
final class JsonPrinter implements RowPrinter {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Set<String> NOT_JSON_NUMBERS = Set.of("NaN", "Infinity", "-Infinity");

  private final List<ResultColumn> columns;
  private final List<String> keys;
  private final Writer out;

  JsonPrinter(List<ResultColumn> columns, Writer out) {
    this.columns = columns;
    this.keys = distinctKeys(columns);
    this.out = out;
  }

  @Override
  public void print(List<@Nullable String> row) throws IOException {
    var line = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(line)) {
      json.writeStartObject();
      for (int i = 0; i < keys.size(); i++) {
        json.writeFieldName(keys.get(i));
        write(columns.get(i).kind(), row.get(i), json);
      }
      json.writeEndObject();
    }
    // JSON lets some control characters stand in a string, and accepts these escapes for them.
    out.write(ControlCharacters.escape(line.toString()));
    out.write('\n');
  }

  private static void write(ResultColumn.Kind kind, @Nullable String value, JsonGenerator json)
      throws IOException {
    if (value == null) {
      json.writeNull();
      return;
    }
    String literal =
        switch (kind) {
          case BOOLEAN, NUMBER -> NOT_JSON_NUMBERS.contains(value) ? null : value;
          case NESTED -> NestedValues.toJson(value);
          case TEXT -> null;
        };
    if (literal == null) {
      json.writeString(value);
    } else {
      json.writeRawValue(literal);
    }
  }

  /** A join may repeat a name, and most readers of JSON would keep only its last value. */
  private static List<String> distinctKeys(List<ResultColumn> columns) {
    Set<String> keys = new LinkedHashSet<>();
    for (ResultColumn column : columns) {
      String key = column.name();
      for (int n = 2; !keys.add(key); n++) {
        key = column.name() + "_" + n;
      }
    }
    return List.copyOf(keys);
  }
}
