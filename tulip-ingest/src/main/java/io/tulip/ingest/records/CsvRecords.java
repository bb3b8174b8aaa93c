package io.tulip.ingest.records;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.work.Receiver;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts comma-, semicolon- or tab-separated text into batches of whole records. */
final class CsvRecords implements Chunk.Cutter {
  private final char usualDelimiter;
  private final ReadOptions options;
  private final Consumer<String> notes;
  private final Receiver<Batch> batches;
  private @Nullable CsvHeader header;

  CsvRecords(
      char usualDelimiter, ReadOptions options, Consumer<String> notes, Receiver<Batch> batches) {
    this.usualDelimiter = usualDelimiter;
    this.options = options;
    this.notes = notes;
    this.batches = batches;
  }

  @Override
  public int cut(Chunk chunk, boolean last) throws IOException {
    CsvHeader found =
        header != null ? header : CsvHeader.find(chunk, usualDelimiter, options, notes);
    if (found == null || (header == null && found.bodyStart() == chunk.length && !last)) {
      return 0;
    }
    boolean first = header == null;
    int used = first ? found.bodyStart() : 0;
    if (first) {
      header = found;
      batches.accept(Batch.declaring(declaredBy(found)));
    }
    int from = used;
    IntStream.Builder whole = IntStream.builder();
    // A CR at the very end may be half of a CRLF.
    for (int end;
        used < chunk.length
            && ((end = found.dialect().recordEnd(chunk, used)) < chunk.length - 1 || last); ) {
      whole.add(end);
      used = chunk.afterBreak(end);
    }
    int[] all = whole.build().toArray();
    // Only what follows can show whether this is the file's last record, so it waits for that.
    int total =
        last || options.headerLine() != null
            ? StrayRows.NONE
            : StrayRows.closingTotal(chunk, from, all, found.dialect(), first);
    int[] ends =
        total == StrayRows.NONE ? all : IntStream.of(all).filter(end -> end <= total).toArray();
    Chunk part = chunk.prefix(total == StrayRows.NONE ? used : total);
    Map<Integer, String> strays =
        options.headerLine() == null
            ? StrayRows.find(part, from, ends, found.dialect(), first, last)
            : Map.of();
    batches.accept(
        Batch.of(
            part, tape -> new CsvParser(part, found, options, tape).parse(from, ends, strays)));
    return part.length;
  }

  /** A header gives columns even if no record follows it. */
  private static StructType declaredBy(CsvHeader header) {
    return new StructType(
        header.keys().stream()
            .limit(header.named())
            .map(key -> Field.of(0, key, StructType.EMPTY))
            .toList());
  }
}
