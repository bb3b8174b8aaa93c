package io.tulip.ingest.work;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The threads of one run. With only one, all work is done by the caller. */
public final class Workers implements AutoCloseable {
  // For a block's rows, its columns and their encoded form.
  private static final long HEAP_PER_THREAD = 160 << 20;

  private final int threads;
  private final @Nullable ExecutorService pool;

  public Workers(int threads) {
    this.threads = threads;
    pool = threads == 1 ? null : Executors.newFixedThreadPool(threads);
  }

  /** One for each core, as far as the heap allows. */
  public static int available() {
    Runtime runtime = Runtime.getRuntime();
    return (int)
        Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_THREAD));
  }

  /** For short tasks, with enough of them waiting that no thread idles. */
  public OrderedTasks newTasks() {
    return newTasks(8, Runtime.getRuntime().maxMemory() / 32);
  }

  /** A task that is heavier than {@code maxWeight} runs alone. */
  public OrderedTasks newTasks(int tasksPerThread, long maxWeight) {
    return pool == null
        ? new OrderedTasks(Runnable::run, 0, maxWeight)
        : new OrderedTasks(pool, threads * tasksPerThread, maxWeight);
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdownNow();
    }
  }
}
