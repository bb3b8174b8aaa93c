package io.tulip.cli.inspect;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.tulip.cli.output.ControlCharacters;
import io.tulip.core.CorruptDataException;
import io.tulip.core.file.Filter;
import io.tulip.core.file.Scan;
import io.tulip.core.file.TulipFile;
import io.tulip.core.plan.Projection;
import io.tulip.core.plan.Skipped;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.View;
import io.tulip.core.vector.StructVector;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Prints the rows of files, one a line, each file under its own history. */
public final class RowLines {
  private final Writer out;
  private final Style style;
  private final Consumer<String> warnings;
  private final StringWriter line = new StringWriter();
  private final JsonGenerator json;
  private final JsonValues values;
  private long left;

  /** How a row is spelled. */
  public enum Style {
    /** An object. */
    JSON,
    /** An object without the fields that are NULL, at any depth. */
    SPARSE,
    /** Pairs of name=value, with each value as JSON, and without the NULLs. */
    TEXT
  }

  public RowLines(Writer out, Style style, long limit, Consumer<String> warnings)
      throws IOException {
    this.out = out;
    this.style = style;
    this.left = limit;
    this.warnings = warnings;
    json = new JsonFactory().createGenerator(line).setRootValueSeparator(null);
    values = new JsonValues(json, style == Style.JSON);
  }

  public boolean isAtLimit() {
    return left == 0;
  }

  /**
   * Takes over the file.
   *
   * @param names the columns to print; one that the view lacks is NULL
   */
  public void print(TulipFile file, View view, List<String> names) throws IOException {
    List<Field> columns = view.columns().fields();
    List<String> keys = columns.stream().map(Field::key).toList();
    int[] positions = names.stream().mapToInt(name -> keys.indexOf(Field.key(name))).toArray();
    Projection projection = Projection.of(names.stream().map(List::of).toList());
    try (Scan scan =
        new Scan(
            file,
            new Scan.Request(0, Long.MAX_VALUE, projection, Filter.ANY, false, unknownIds(file)))) {
      scan.bind(view);
      for (int count; left > 0 && (count = scan.next()) > 0; ) {
        StructVector batch = scan.batch();
        for (int row = 0; row < count && left > 0; row++, left--) {
          if (style != Style.TEXT) {
            writeObject(columns, names, positions, batch, row);
          } else {
            writePairs(columns, positions, batch, row);
          }
          endLine();
        }
      }
    }
  }

  private void writeObject(
      List<Field> columns, List<String> names, int[] positions, StructVector batch, int row)
      throws IOException {
    json.writeStartObject();
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] >= 0) {
        values.writeField(columns.get(positions[i]), batch.child(positions[i]), row);
      } else if (style == Style.JSON) {
        json.writeNullField(names.get(i));
      }
    }
    json.writeEndObject();
  }

  private void writePairs(List<Field> columns, int[] positions, StructVector batch, int row)
      throws IOException {
    String separator = "";
    for (int position : positions) {
      if (position >= 0 && !batch.child(position).isNull(row)) {
        Field column = columns.get(position);
        json.writeRaw(separator + column.name() + "=");
        values.write(column.type(), batch.child(position), row);
        separator = " ";
      }
    }
  }

  /** Control characters occur only inside strings, where their escapes are valid JSON. */
  private void endLine() throws IOException {
    json.flush();
    out.append(ControlCharacters.escape(line.toString())).append('\n');
    line.getBuffer().setLength(0);
  }

  private Skipped unknownIds(TulipFile file) {
    Set<String> seen = new HashSet<>();
    return new Skipped() {
      @Override
      public void unknownId(String structPath, int id, long count) {
        String field = "ID " + id + (structPath.isEmpty() ? "" : " of " + structPath);
        if (seen.add(field)) {
          warnings.accept(
              file.name() + ": " + field + " is not in the file's history, and is not shown");
        }
      }

      @Override
      public void corrupt(CorruptDataException cause, long rows) {
        throw cause;
      }
    };
  }
}
