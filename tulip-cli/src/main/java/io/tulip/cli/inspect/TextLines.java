package io.tulip.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.TulipException;
import io.tulip.core.file.RowReader;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.View;
import io.tulip.core.wire.WireBuffer;
import io.tulip.logger.Codec;
import io.tulip.logger.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;

/** Prints a file's rows in the logging library's text form, which parses back. */
final class TextLines {
  private TextLines() {}

  /** Takes over the file, and returns how many rows it printed. */
  static long print(TulipFile file, View view, List<String> names, long limit, OutputStream out)
      throws IOException {
    Codec<Row> codec = Row.codec(view.history());
    Set<String> columns = view.columns().byKey(view.history().version()).keySet();
    List<String> chosen =
        names.stream().map(Field::key).filter(columns::contains).distinct().toList();
    WireBuffer bytes = WireBuffer.forRow();
    Row row = Row.of(view.history());
    long printed = 0;
    try (RowReader rows = new RowReader(file)) {
      for (; printed < limit && rows.next(bytes); printed++) {
        codec.decode(bytes.array(), 0, bytes.size(), row);
        out.write(
            ((chosen.size() == columns.size() ? row : only(chosen, row, view)) + "\n")
                .getBytes(UTF_8));
      }
    } catch (TulipException e) {
      throw e.in(file.name());
    }
    return printed;
  }

  private static Row only(List<String> names, Row row, View view) {
    Row part = Row.of(view.history());
    names.forEach(name -> part.set(name, row.get(name)));
    return part;
  }
}
