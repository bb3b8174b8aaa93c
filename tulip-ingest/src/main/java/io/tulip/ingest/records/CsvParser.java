package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.text.Amounts;
import io.tulip.core.text.Utf8;
import io.tulip.core.wire.Bytes;
import io.tulip.ingest.values.Misfit;
import java.util.Arrays;
import java.util.Map;

/** Puts a batch of delimited records on a tape, each as an object of strings. */
final class CsvParser implements CsvDialect.Cells {
  private final Chunk chunk;
  private final CsvHeader header;
  private final NullCells nulls;
  private final Tape tape;
  private final Records records;
  private final int[] keys;
  private final byte[] firstName;

  // The record that is being read.
  private int size;
  private boolean hasCell;
  private boolean hasSurplus;
  private boolean mayBeHeader;

  CsvParser(Chunk chunk, CsvHeader header, ReadOptions options, Tape tape) {
    this.chunk = chunk;
    this.header = header;
    this.nulls = new NullCells(options.nulls());
    this.tape = tape;
    records = new Records(tape, chunk.bytes, chunk::bad, Records.Typing.CELLS);
    records.setHeaderKeys(header.cells().isEmpty() ? options.allPositionalKeys() : header.keys());
    keys = header.keys().stream().mapToInt(tape::hold).toArray();
    firstName = header.cells().isEmpty() ? Bytes.EMPTY : header.cells().get(0).getBytes(UTF_8);
  }

  /** {@code strays} holds the objection to each record that is refused unread, by its offset. */
  Records parse(int from, int[] ends, Map<Integer, String> strays) {
    boolean isUtf8 = Utf8.isWellFormed(chunk.bytes, from, chunk.length);
    int start = from;
    for (int end : ends) {
      int root = tape.count();
      try {
        if (!strays.isEmpty() && strays.containsKey(start)) {
          throw new Misfit(strays.get(start));
        }
        if (!isUtf8 && !Utf8.isWellFormed(chunk.bytes, start, end)) {
          throw new Misfit(Chunk.NOT_UTF8);
        }
        read(start, end);
      } catch (Misfit misfit) {
        records.refuse(root, start, end, misfit);
      }
      start = chunk.afterBreak(end);
    }
    return records;
  }

  @Override
  public void add(int index, int kind, int start, int length) {
    if (kind == Tape.NULL) {
      return;
    }
    hasCell = true;
    if (index == 0) {
      mayBeHeader = kind != Tape.STRING || isSpelled(firstName, start, length);
    }
    if (index >= keys.length) {
      hasSurplus |= !new String(chunk.bytes, start, length, UTF_8).isBlank();
    } else if (!nulls.includes(chunk.bytes, start, length)) {
      tape.add(Tape.STRING | Tape.HELD, keys[index], 0);
      tape.add(kind, start, length);
      size++;
    }
  }

  private void read(int start, int end) {
    int root = tape.open();
    size = 0;
    hasCell = false;
    hasSurplus = false;
    mayBeHeader = false;
    int cells = header.dialect().split(chunk, start, end, this);
    if (!hasCell || isBlank(start, end)) {
      tape.truncate(root);
      return;
    }
    if (cells < header.named() || hasSurplus) {
      throw new Misfit(
          "the record has %s where %d are expected; if the file is misread, pass --delimiter or --header-line"
              .formatted(Amounts.count(cells, "cell"), header.named()));
    }
    if (mayBeHeader
        && cells > 1
        && header.dialect().cells(chunk, start, end).equals(header.cells())) {
      throw new Misfit("this line repeats the header; pass joined files one by one");
    }
    tape.close(root, Tape.OBJECT, size);
    records.add(root, start, end);
  }

  private boolean isBlank(int start, int end) {
    // Bytes beyond ASCII are negative, so only a printable first or last one settles it at once.
    return chunk.bytes[start] <= ' '
        && chunk.bytes[end - 1] <= ' '
        && chunk.decode(start, end).isBlank();
  }

  private boolean isSpelled(byte[] spelling, int start, int length) {
    return length == spelling.length
        && Arrays.equals(spelling, 0, length, chunk.bytes, start, start + length);
  }
}
