package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.Conventions;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about the inputs. A null is left to be worked out from each file.
 *
 * @param records the path of the array that holds the records, in JSON that wraps them
 * @param headerLine counted from 1; 0 if there is no header
 * @param nulls the cells that mean NULL
 * @param columns what the cells of a file without a header are, if that is known
 */
public record ReadOptions(
    @Nullable Syntax syntax,
    @Nullable String records,
    @Nullable LinePattern pattern,
    Charset encoding,
    @Nullable Character delimiter,
    boolean quotes,
    @Nullable Integer headerLine,
    Set<String> nulls,
    Conventions conventions,
    StructType columns) {
  public static final ReadOptions DEFAULTS =
      new ReadOptions(
          null,
          null,
          null,
          UTF_8,
          null,
          true,
          null,
          Set.of(),
          Conventions.UNSTATED,
          StructType.EMPTY);

  ReadOptions with(Conventions found, StructType known) {
    return new ReadOptions(
        syntax, records, pattern, encoding, delimiter, quotes, headerLine, nulls, found, known);
  }

  List<String> positionalKeys(int width) {
    return columns.fields().isEmpty()
        ? IntStream.range(0, width).mapToObj(ReadOptions::unnamedKey).toList()
        : ColumnNames.layout(columns, width).stream().map(Field::name).toList();
  }

  /** Any of these may be in a record without a header that has the wrong number of values. */
  List<String> allPositionalKeys() {
    return columns.fields().stream().map(Field::name).toList();
  }

  static String unnamedKey(int index) {
    return "column_" + (index + 1);
  }
}
