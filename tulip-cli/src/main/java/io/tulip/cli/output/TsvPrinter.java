package io.tulip.cli.output;

import io.tulip.core.text.ControlCharacters;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line for each row and no header. Backslashes are doubled, so that escapes can be undone. */
final class TsvPrinter implements RowPrinter {
  private final Writer out;

  TsvPrinter(Writer out) {
    this.out = out;
  }

  @Override
  public void print(List<@Nullable String> row) throws IOException {
    String separator = "";
    for (String value : row) {
      out.write(separator);
      out.write(value == null ? "NULL" : ControlCharacters.escape(value.replace("\\", "\\\\")));
      separator = "\t";
    }
    out.write('\n');
  }
}
