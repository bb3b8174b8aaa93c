package io.tulip.benchmarks.query;

import io.tulip.benchmarks.report.Figure;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Times formats in turns, and fails if their answers differ. */
public record Rounds(int count, int warmUpSeconds) {
  /** One format's turn. */
  public interface Lap {
    /** Is not timed. */
    default void prepare(String format) {}

    /** Returns what every format must agree on. */
    Object run(String format);

    /** Is not timed. Returns what every format must agree on, of a lap that fills a table. */
    default Object check() {
      return "";
    }
  }

  /** Milliseconds by format. */
  public List<Figure> race(String title, List<String> formats, Lap lap) {
    long warmAt = System.nanoTime() + TimeUnit.SECONDS.toNanos(warmUpSeconds);
    do {
      round(formats, lap, 0);
    } while (System.nanoTime() < warmAt);
    List<double[]> times = IntStream.range(0, count).mapToObj(i -> round(formats, lap, i)).toList();
    List<Figure> figures =
        IntStream.range(0, formats.size())
            .mapToObj(format -> times.stream().mapToDouble(round -> round[format]).toArray())
            .map(laps -> Figure.medianOf(laps, ""))
            .toList();
    System.err.printf(
        "%s: %s in %s ms%n",
        title, formats, figures.stream().map(figure -> Math.round(figure.value())).toList());
    return figures;
  }

  /** Each round starts with another format, so that none always follows the same. */
  private static double[] round(List<String> formats, Lap lap, int number) {
    double[] millis = new double[formats.size()];
    Set<List<Object>> answers = new HashSet<>();
    for (int turn = 0; turn < millis.length; turn++) {
      int format = (number + turn) % millis.length;
      String name = formats.get(format);
      lap.prepare(name);
      long start = System.nanoTime();
      Object answer = lap.run(name);
      millis[format] = (System.nanoTime() - start) / 1e6;
      answers.add(List.of(answer, number == 0 ? lap.check() : ""));
    }
    if (answers.size() > 1) {
      throw new IllegalStateException("the formats disagree: " + answers);
    }
    return millis;
  }
}
