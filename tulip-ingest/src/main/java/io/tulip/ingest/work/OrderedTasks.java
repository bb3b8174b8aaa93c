package io.tulip.ingest.work;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Tasks that run at once, and whose results the submitting thread takes in the order given. */
public final class OrderedTasks {

  private final Executor executor;
  private final int window;
  private final long maxWeight;
  private final Queue<Pending<?>> pending = new ArrayDeque<>();
  private long pendingWeight;

  /** Something to do in its turn. */
  public interface Action {
    void run() throws IOException;
  }

  private record Pending<T>(long weight, Future<T> result, Receiver<T> receiver) {
    void deliver() throws IOException {
      try {
        receiver.accept(result.get());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      } catch (ExecutionException e) {
        if (e.getCause() instanceof RuntimeException unchecked) {
          throw unchecked;
        }
        throw new IOException(e.getCause());
      }
    }
  }

  OrderedTasks(Executor executor, int window, long maxWeight) {
    this.executor = executor;
    this.window = window;
    this.maxWeight = maxWeight;
  }

  /**
   * Waits, and delivers results, while too many tasks or bytes are under way.
   *
   * @param weight the bytes that the task holds on to
   */
  public <T> void submit(long weight, Callable<T> task, Receiver<T> receiver) throws IOException {
    while (!pending.isEmpty() && pendingWeight + weight > maxWeight) {
      deliverNext();
    }
    FutureTask<T> result = new FutureTask<>(task);
    executor.execute(result);
    pending.add(new Pending<>(weight, result, receiver));
    pendingWeight += weight;
    // A task that is too heavy even alone must not overlap with what the caller does next.
    while (pending.size() > window
        || pendingWeight > maxWeight
        || (!pending.isEmpty() && pending.element().result.isDone())) {
      deliverNext();
    }
  }

  /** Runs an action on the submitting thread, once the results so far have been delivered. */
  public void then(Action action) throws IOException {
    submit(0, () -> action, Action::run);
  }

  public void drain() throws IOException {
    while (!pending.isEmpty()) {
      deliverNext();
    }
  }

  private void deliverNext() throws IOException {
    Pending<?> next = pending.remove();
    pendingWeight -= next.weight;
    next.deliver();
  }
}
