package io.tulip.ingest.records;

import io.tulip.core.text.Utf8;
import io.tulip.ingest.values.Misfit;
import io.tulip.ingest.work.Receiver;
import java.io.IOException;

/** Cuts text that has a record on each line. Blank lines are passed over. */
record LineRecords(LineFormat format, Receiver<Batch> batches) implements Chunk.Cutter {
  @Override
  public int cut(Chunk chunk, boolean last) throws IOException {
    Chunk whole = chunk.prefix(last ? chunk.length : chunk.wholeLinesEnd());
    batches.accept(batch(whole, 0, format));
    return whole.length;
  }

  /** The lines from an offset of the chunk on. */
  static Batch batch(Chunk chunk, int from, LineFormat format) {
    return Batch.of(chunk, tape -> parse(chunk, from, format, tape));
  }

  private static Records parse(Chunk chunk, int from, LineFormat format, Tape tape) {
    Records records = new Records(tape, chunk.bytes, chunk::bad, format.typing());
    records.setHeaderKeys(format.keys());
    LineFormat.Parser parser = format.parser(chunk, tape);
    boolean isUtf8 = Utf8.isWellFormed(chunk.bytes, from, chunk.length);
    for (int start = from, end; start < chunk.length; start = chunk.afterBreak(end)) {
      end = chunk.lineEnd(start);
      if (JsonSyntax.skipSpace(chunk.bytes, start, end) == end) {
        continue;
      }
      int root = tape.open();
      try {
        if (!isUtf8 && !Utf8.isWellFormed(chunk.bytes, start, end)) {
          throw new Misfit(Chunk.NOT_UTF8);
        }
        parser.addFields(start, end);
        tape.close(root, Tape.OBJECT, (tape.count() - root) / 2);
        records.add(root, start, end);
      } catch (Misfit misfit) {
        records.refuse(root, start, end, misfit);
      }
    }
    return records;
  }
}
