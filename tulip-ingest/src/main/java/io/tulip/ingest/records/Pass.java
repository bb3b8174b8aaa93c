package io.tulip.ingest.records;

import io.tulip.ingest.work.OrderedTasks;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.Receiver;
import io.tulip.ingest.work.Workers;
import java.io.IOException;
import java.util.function.Function;

/**
 * One reading of the inputs. The caller's thread cuts them into batches, and the workers parse
 * them.
 */
public final class Pass implements AutoCloseable {
  private final Inputs inputs;
  private final OrderedTasks tasks;
  private final Progress.Step step;
  private final ThreadLocal<Tape> tapes = ThreadLocal.withInitial(Tape::new);

  public Pass(Inputs inputs, Workers workers, Progress progress, String title) {
    this.inputs = inputs;
    tasks = workers.newTasks();
    step = progress.start(title, inputs.length());
  }

  /**
   * Has each batch worked on, and hands on the results in order. A result must not keep the
   * records.
   */
  public <T> void readAll(Function<Records, T> work, Receiver<T> results) throws IOException {
    for (InputFile file : inputs.files()) {
      read(file, work, results);
    }
    tasks.drain();
  }

  /** As above, for one input. The results may come later. */
  public <T> void read(InputFile file, Function<Records, T> work, Receiver<T> results)
      throws IOException {
    inputs.read(
        file, step, batch -> tasks.submit(batch.weight(), () -> parse(batch, work), results));
  }

  public OrderedTasks tasks() {
    return tasks;
  }

  @Override
  public void close() {
    tapes.remove();
    step.close();
  }

  private <T> T parse(Batch batch, Function<Records, T> work) throws IOException {
    Tape tape = tapes.get();
    try {
      return work.apply(batch.parser().parse(tape));
    } finally {
      tape.release();
    }
  }
}
