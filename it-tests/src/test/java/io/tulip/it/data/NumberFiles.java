package io.tulip.it.data;

import io.tulip.core.compact.LiveFiles;
import io.tulip.core.file.RowReader;
import io.tulip.core.file.TulipFile;
import io.tulip.core.file.TulipWriter;
import io.tulip.core.file.WriteOptions;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Input;
import io.tulip.core.storage.Place;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.WireBuffer;
import io.tulip.ingest.work.Progress;
import io.tulip.tables.compact.Compaction;
import io.tulip.tables.swap.Crew;
import io.tulip.tables.swap.Swapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Directories of files that hold one number each. */
public final class NumberFiles {
  public static final String HISTORY = "t v1 {1: n int}";

  private NumberFiles() {}

  /** Without pauses, which a test that takes turns does not need. */
  public static void compact(Place directory) throws IOException {
    var options = new Compaction.Options(1 << 20, true);
    new Compaction(options, new Swapper(Duration.ZERO, Crew.ALONE, Progress.HIDDEN, line -> {}))
        .run(directory);
  }

  public static void write(Place file, int number) throws IOException {
    WriteOptions options = WriteOptions.DEFAULT.withStripes(file.isOnObjectStore());
    try (var out = new TulipWriter(file.create(), View.of(History.parse(HISTORY)), options)) {
      out.write(Map.of("n", number));
    }
  }

  /** The numbers 1 to 3, under the names that three of Hive's inserts give. */
  public static Place fill(Place directory) throws IOException {
    write(directory.child("000000_0"), 1);
    write(directory.child("000000_0_copy_1"), 2);
    write(directory.child("000000_0_copy_2"), 3);
    return directory;
  }

  /** What the command reads in a directory. */
  public static List<Integer> in(Place directory) throws IOException {
    List<Integer> numbers = new ArrayList<>();
    for (Place file : LiveFiles.under(directory)) {
      numbers.addAll(read(file.openInput()));
    }
    return numbers.stream().sorted().toList();
  }

  public static List<Integer> read(Input file) throws IOException {
    List<Integer> numbers = new ArrayList<>();
    WireBuffer row = WireBuffer.forRow();
    try (RowReader rows = new RowReader(TulipFile.open(file))) {
      while (rows.next(row)) {
        numbers.add(decode(row.array(), row.size()));
      }
    }
    return numbers;
  }

  public static int decode(byte[] row, int length) {
    Cursor cursor = new Cursor(row, 0, length);
    cursor.readField(0);
    return cursor.readI32();
  }

  /** Hidden ones too. */
  public static List<String> names(Place directory) throws IOException {
    return directory.list().stream().map(Place::name).toList();
  }

  /** Gives every file a new date. */
  public static Place copy(Place from, Place to, boolean hiddenToo) throws IOException {
    for (Place file : from.list()) {
      if (hiddenToo || !file.isHidden()) {
        try (InputStream in = file.read();
            OutputStream out = to.child(file.name()).create()) {
          in.transferTo(out);
        }
      }
    }
    return to;
  }
}
