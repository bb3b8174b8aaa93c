package io.tulip.it.spark;

import static io.tulip.it.spark.Route.COLUMNAR;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Runs jobs at the same time, each in a session of its own with the extension. */
final class Races {
  private Races() {}

  /** Returns the failures. */
  static List<Throwable> run(int jobs, java.util.function.ObjIntConsumer<SparkSession> job) {
    var start = new java.util.concurrent.CyclicBarrier(jobs);
    List<Throwable> failures = new java.util.concurrent.CopyOnWriteArrayList<>();
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < jobs; i++) {
      int number = i;
      threads.add(
          new Thread(
              () -> {
                try {
                  SparkSession spark = COLUMNAR.newSession();
                  start.await();
                  job.accept(spark, number);
                } catch (Throwable e) {
                  failures.add(e);
                }
              }));
    }
    threads.forEach(Thread::start);
    threads.forEach(
        thread -> org.junit.jupiter.api.Assertions.assertDoesNotThrow(() -> thread.join()));
    return failures;
  }
}
