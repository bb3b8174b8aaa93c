package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.text.Amounts;
import io.tulip.core.text.Utf8;
import io.tulip.core.wire.Bytes;
import io.tulip.ingest.values.Misfit;
import io.tulip.ingest.work.Receiver;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts the W3C's extended log format, as IIS and CloudFront write it, and Zeek's logs. A line that
 * starts with {@code #Fields} names the values of the lines after it, and {@code -} is NULL.
 */
final class W3cRecords implements Chunk.Cutter {
  private static final Pattern FIELDS =
      Pattern.compile("#fields:?\\s+(.*\\S)\\s*", Pattern.CASE_INSENSITIVE);
  private static final NullCells EMPTY = new NullCells(List.of("(empty)"));

  private final NullCells nulls;
  private final Receiver<Batch> batches;
  private List<String> keys = List.of();

  W3cRecords(ReadOptions options, Receiver<Batch> batches) {
    nulls = NullCells.of(options.nulls(), "-");
    this.batches = batches;
  }

  @Override
  public int cut(Chunk chunk, boolean last) throws IOException {
    Chunk whole = chunk.prefix(last ? chunk.length : chunk.wholeLinesEnd());
    int from = 0;
    for (int start = 0, end; start < whole.length; start = whole.afterBreak(end)) {
      end = whole.lineEnd(start);
      if (whole.bytes[start] == '#') {
        send(whole.prefix(start), from);
        from = whole.afterBreak(end);
        Matcher fields = FIELDS.matcher(new String(whole.bytes, start, end - start, UTF_8));
        keys = fields.matches() ? List.of(fields.group(1).split("\\s+", -1)) : keys;
      }
    }
    send(whole, from);
    return whole.length;
  }

  private void send(Chunk chunk, int from) throws IOException {
    if (from < chunk.length) {
      batches.accept(LineRecords.batch(chunk, from, new Format(keys, nulls)));
    }
  }

  private record Format(List<String> keys, NullCells nulls) implements LineFormat {
    @Override
    public Parser parser(Chunk chunk, Tape tape) {
      int[] held = keys.stream().mapToInt(tape::hold).toArray();
      CsvDialect.Cells cells =
          (index, kind, start, length) -> {
            if (index < held.length
                && kind != Tape.NULL
                && !nulls.includes(chunk.bytes, start, length)) {
              tape.add(Tape.STRING | Tape.HELD, held[index], 0);
              tape.add(kind, start, EMPTY.includes(chunk.bytes, start, length) ? 0 : length);
            }
          };
      return (start, end) -> split(chunk, start, end, cells);
    }

    private void split(Chunk chunk, int start, int limit, CsvDialect.Cells cells) {
      if (keys.isEmpty()) {
        throw new Misfit("no #Fields line comes before this one");
      }
      boolean hasTabs = Bytes.indexOf(chunk.bytes, start, limit, '\t') < limit;
      int end = start + Utf8.unpaddedLength(chunk.bytes, start, limit - start);
      int count = new CsvDialect(hasTabs ? '\t' : ' ', !hasTabs).split(chunk, start, end, cells);
      if (count != keys.size()) {
        throw new Misfit(
            "the line has %s where #Fields names %d"
                .formatted(Amounts.count(count, "value"), keys.size()));
      }
    }
  }
}
