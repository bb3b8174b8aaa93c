package io.tulip.inputformat.mapreduce;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.file.BlockEntry;
import io.tulip.core.file.RowReader;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.wire.WireBuffer;
import io.tulip.hadoop.HadoopInput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** The rows of one split. */
final class SplitReader extends RecordReader<NullWritable, BytesWritable> {
  private final WireBuffer row = WireBuffer.forRow();
  private final BytesWritable value = new BytesWritable();
  private @Nullable RowReader rows;
  private long total;
  private long read;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
    History history = TulipInputFormat.history(task);
    FileSplit range = (FileSplit) split;
    long listedMillis = split instanceof ListedSplit listed ? listed.listedMillis : 0;
    TulipFile file =
        TulipFile.open(HadoopInput.open(range.getPath(), task.getConfiguration(), listedMillis));
    List<BlockEntry> blocks =
        file.blocks().stream()
            .filter(
                block ->
                    block.offset() >= range.getStart()
                        && block.offset() - range.getStart() < range.getLength())
            .toList();
    total = blocks.stream().mapToLong(BlockEntry::rows).sum();
    rows = new RowReader(file, blocks);
    Optional<String> problem = file.header().flatMap(header -> mismatch(header.writer(), history));
    if (problem.isPresent()) {
      close();
      throw new TulipException(problem.get()).in(file.name());
    }
  }

  /** A bare row brings no history, so the job's must explain all of it. */
  private static Optional<String> mismatch(View writer, History job) {
    if (writer.isByName()) {
      return Optional.of(
          "this file was written without a history, so its IDs are not the job's; read it with SQL");
    }
    Optional<String> difference = Divergence.find("the file", writer.history(), "the job", job);
    if (difference.isEmpty() && writer.history().version() > job.version()) {
      return Optional.of(
          "this file has v%d, and the job only v%d; give the job the newer history"
              .formatted(writer.history().version(), job.version()));
    }
    return difference.map(text -> "this file is from another schema: " + text);
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (!requireNonNull(rows, "initialize the reader first").next(row)) {
      return false;
    }
    value.set(row.array(), 0, row.size());
    read++;
    return true;
  }

  @Override
  public NullWritable getCurrentKey() {
    return NullWritable.get();
  }

  @Override
  public BytesWritable getCurrentValue() {
    return value;
  }

  @Override
  public float getProgress() {
    return total == 0 ? 1 : (float) read / total;
  }

  @Override
  public void close() throws IOException {
    if (rows != null) {
      rows.close();
      rows = null;
    }
  }
}
