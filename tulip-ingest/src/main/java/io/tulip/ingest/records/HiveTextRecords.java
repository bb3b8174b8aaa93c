package io.tulip.ingest.records;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.Misfit;
import io.tulip.ingest.work.Receiver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Cuts Hive's delimited text: no header and no quotes, {@code \N} for NULL, and the next control
 * character as the delimiter at each level of nesting, which only a schema can take apart.
 */
record HiveTextRecords(ReadOptions options, Receiver<Batch> batches) implements Chunk.Cutter {
  static final char DELIMITER = '\1';

  // Hive's own, which leave out the characters that text often holds.
  private static final String NESTED_DELIMITERS =
      "\1\2\3\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35\36\37";
  private static final String NULL = "\\N";

  @Override
  public int cut(Chunk chunk, boolean last) throws IOException {
    int end = last ? chunk.length : chunk.wholeLinesEnd();
    Chunk whole = chunk.prefix(end);
    batches.accept(Batch.of(whole, tape -> parse(whole, tape)));
    return end;
  }

  private Records parse(Chunk chunk, Tape tape) {
    Records records = new Records(tape, chunk.bytes, chunk::bad, Records.Typing.CELLS);
    records.setHeaderKeys(options.allPositionalKeys());
    for (int start = 0, end; start < chunk.length; start = chunk.afterBreak(end)) {
      end = chunk.lineEnd(start);
      int root = tape.count();
      try {
        if (end > start || ColumnNames.layout(options.columns(), 1).size() == 1) {
          String record = chunk.decode(start, end);
          addStruct(record, columnsOf(record), 0, tape);
          records.add(root, start, end);
        }
      } catch (Misfit misfit) {
        records.refuse(root, start, end, misfit);
      }
    }
    return records;
  }

  private StructType columnsOf(String record) {
    if (!options.columns().fields().isEmpty()) {
      return options.columns();
    }
    List<String> keys = options.positionalKeys(split(record, 0).size());
    return new StructType(keys.stream().map(key -> Field.of(0, key, ScalarType.STRING)).toList());
  }

  private void add(String text, Type type, int level, Tape tape) {
    if (text.equals(NULL) || options.nulls().contains(text)) {
      tape.add(Tape.NULL, 0, 0);
    } else if (type instanceof StructType struct) {
      addStruct(text, struct, level, tape);
    } else if (type instanceof ContainerType container) {
      addContainer(text.isEmpty() ? List.of() : split(text, level), container, level, tape);
    } else {
      tape.addString(text);
    }
  }

  private void addContainer(List<String> entries, ContainerType type, int level, Tape tape) {
    int token = tape.open();
    Set<String> keys = new HashSet<>();
    for (String entry : entries) {
      if (type instanceof ArrayType array) {
        add(entry, array.element(), level + 1, tape);
        continue;
      }
      List<String> pair = split(entry, level + 1);
      if (pair.size() != 2 || !keys.add(pair.get(0))) {
        throw new Misfit("each entry of a map needs a key of its own, and one value");
      }
      tape.addString(pair.get(0));
      add(pair.get(1), ((MapType) type).value(), level + 2, tape);
    }
    tape.close(token, type instanceof ArrayType ? Tape.ARRAY : Tape.OBJECT, entries.size());
  }

  /** As in Hive, a record that was written before a column was added may end early. */
  private void addStruct(String text, StructType type, int level, Tape tape) {
    List<String> cells = split(text, level);
    List<Field> fields = ColumnNames.layout(type, cells.size());
    if (cells.size() > fields.size()) {
      throw new Misfit("there are %d values for %d fields".formatted(cells.size(), fields.size()));
    }
    int token = tape.open();
    for (int i = 0; i < cells.size(); i++) {
      Field field = fields.get(i);
      try {
        tape.addString(field.name());
        add(cells.get(i), field.type(), level + 1, tape);
      } catch (Misfit misfit) {
        throw misfit.under(field.name());
      }
    }
    tape.close(token, Tape.OBJECT, cells.size());
  }

  private List<String> split(String text, int level) {
    if (level >= NESTED_DELIMITERS.length()) {
      throw new Misfit("Hive's text has no delimiter for nesting this deep");
    }
    Character stated = options.delimiter();
    char delimiter = level == 0 && stated != null ? stated : NESTED_DELIMITERS.charAt(level);
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int end; (end = text.indexOf(delimiter, start)) >= 0; start = end + 1) {
      parts.add(text.substring(start, end));
    }
    parts.add(text.substring(start));
    return parts;
  }
}
