package io.tulip.inputformat;

import io.tulip.core.CorruptDataException;
import io.tulip.core.plan.Plan;
import io.tulip.core.plan.Skipped;
import io.tulip.core.row.EagerValidation;
import io.tulip.core.row.RowDecoder;
import io.tulip.serde.row.SkipLog;
import io.tulip.serde.table.TableProperties;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapred.SequenceFileRecordReader;

/**
 * Reads SequenceFiles of bare rows, and leaves out the corrupt ones if the table says to skip. The
 * SerDe alone can only show them as NULLs, and does not know their file.
 */
public final class TulipSequenceFileInputFormat
    extends SequenceFileInputFormat<Writable, Writable> {
  @Override
  public RecordReader<Writable, Writable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    FileSplit range = (FileSplit) split;
    TableProperties table = ScanRecordReader.tableOf(range, job);
    if (!table.skipsCorrupt()) {
      return super.getRecordReader(split, job, reporter);
    }
    // The SerDe counts the unknown IDs.
    RowDecoder rows = new RowDecoder(Plan.of(table.view()), Skipped.IGNORED);
    SkipLog skipped = new SkipLog(table.place(), reporter);
    return new SequenceFileRecordReader<>(job, range) {
      @Override
      public synchronized boolean next(Writable key, Writable value) throws IOException {
        for (long offset = getPos(); super.next(key, value); offset = getPos()) {
          try {
            if (value instanceof BytesWritable row) {
              EagerValidation.require(rows.decode(row.getBytes(), 0, row.getLength()));
            }
            return true;
          } catch (CorruptDataException e) {
            e.in(range.getPath() + ", near offset " + offset);
            skipped.corrupt(e, 1);
          }
        }
        return false;
      }
    };
  }
}
