package io.tulip.benchmarks.race;

import io.tulip.benchmarks.format.Entrant;
import io.tulip.benchmarks.report.Figure;
import java.util.ArrayList;
import java.util.List;

/** A race that needs no clock. */
interface SizeRace<F extends Entrant> extends Race<F> {
  double bytesPerRow(Course course, F format) throws Exception;

  @Override
  default String unit() {
    return "bytes per row";
  }

  @Override
  default List<Figure> run(Course course, List<F> entrants, Stopwatch stopwatch) throws Exception {
    List<Figure> figures = new ArrayList<>();
    for (F format : entrants) {
      figures.add(Figure.exactly(bytesPerRow(course, format)));
    }
    return figures;
  }
}
