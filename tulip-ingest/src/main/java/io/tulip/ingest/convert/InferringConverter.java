package io.tulip.ingest.convert;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.View;
import io.tulip.ingest.infer.SchemaInference;
import io.tulip.ingest.records.BadRecord;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.records.Pass;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file under the schema that all of its records call for, mostly in a single pass. It
 * guesses the schema from the start of the input, and writes under the guess while it infers from
 * every value. If the guess proves wrong, it throws that file away and makes a second pass.
 *
 * @param inputs must be ones that can be read twice
 */
public record InferringConverter(
    Inputs inputs, Workers workers, Progress progress, Rejects rejects) {
  private static final int SAMPLE_BATCHES = 4;

  /** Up to here the sample would be most of the input, so a guess saves nothing. */
  private static final long SMALL_BYTES = 2 << 20;

  private record Result(
      SchemaInference.Finding finding, List<BadRecord> unreadable, List<EncodedRows> rows) {}

  /** Ends the reading of the sample. */
  private static final class SampleIsRead extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** Starts a file. Every call but the last is for one that is thrown away. */
  public interface Output {
    OutputStream open(View view) throws IOException;
  }

  /** Returns the number of rows. */
  public long write(String schemaName, Output output) throws IOException {
    View guess = inputs.length() > SMALL_BYTES ? guess(schemaName) : null;
    SchemaInference inference;
    long rows = -1;
    if (guess == null) {
      inference = SchemaInference.of(inputs, workers, progress, rejects::foresee);
    } else {
      inference = new SchemaInference(inputs.options().conventions(), inputs.notes());
      rows = writeWhileInferring(guess, inference, output.open(guess));
    }
    View view = View.of(Evolution.start(inference.schema(schemaName)));
    return guess != null && rows >= 0 && view.columns().equals(guess.columns())
        ? rows
        : new Converter(inputs, view, workers, progress, rejects).writeTo(output.open(view));
  }

  /** Null if the sample has a fault, which the real pass then reports. */
  private @Nullable View guess(String schemaName) throws IOException {
    var sample = new SchemaInference(inputs.options().conventions(), note -> {});
    Inputs quiet = new Inputs(inputs.files(), inputs.options(), note -> {});
    AtomicInteger batches = new AtomicInteger();
    try (Workers alone = new Workers(1);
        Pass pass = new Pass(quiet, alone, Progress.HIDDEN, "")) {
      try {
        pass.readAll(
            sample::examine,
            finding -> {
              sample.add(finding);
              if (batches.incrementAndGet() == SAMPLE_BATCHES) {
                throw new SampleIsRead();
              }
            });
      } catch (SampleIsRead enough) {
        // The rest is read once, by the real pass.
      }
      return View.of(Evolution.start(sample.schema(schemaName)));
    } catch (TulipException fault) {
      return null;
    }
  }

  /** Returns the number of rows, or -1 if a record was bad or did not fit. */
  private long writeWhileInferring(View guess, SchemaInference inference, OutputStream out)
      throws IOException {
    AtomicBoolean hasFailed = new AtomicBoolean();
    ThreadLocal<BatchEncoder> encoders =
        ThreadLocal.withInitial(() -> new BatchEncoder(guess, inputs.options().conventions()));
    try (BlockWriters writers = new BlockWriters(guess, workers);
        Pass pass = new Pass(inputs, workers, progress, "Converting")) {
      BlockWriters.Output file = writers.open(out);
      pass.readAll(
          records -> {
            SchemaInference.Finding finding = inference.examine(records);
            List<BadRecord> unreadable = records.bad();
            List<EncodedRows> rows =
                hasFailed.get() ? List.of() : encoders.get().toColumns(records);
            hasFailed.compareAndSet(false, !records.bad().isEmpty());
            return new Result(finding, unreadable, rows);
          },
          result -> {
            inference.add(result.finding);
            result.unreadable.forEach(rejects::foresee);
            for (EncodedRows rows : hasFailed.get() ? List.<EncodedRows>of() : result.rows) {
              file.add(rows);
            }
          });
      if (hasFailed.get()) {
        return -1;
      }
      file.finish();
      writers.drain();
      return file.rows();
    }
  }
}
