package io.tulip.benchmarks.spark;

import io.tulip.benchmarks.query.Query;
import io.tulip.benchmarks.query.Rounds;
import io.tulip.benchmarks.report.Figure;
import io.tulip.benchmarks.report.Standings;
import java.util.ArrayList;
import java.util.List;

/** Whole SQL statements on {@link LogTables}. */
record LogRace(LogTables tables, List<String> formats, Rounds rounds) {
  // It runs a job and reads no table, so no format can be faster.
  private static final Query EMPTY = Query.inAnyOrder("empty", "SELECT count(*) FROM range(1)");

  List<Standings> onDisk(List<Query> queries) throws Exception {
    Standings writes = createTables();
    Standings sizes = tables.sizes(formats);
    Standings times = time("Queries on a log", queries, formats);
    return List.of(times, time("An empty query", List.of(EMPTY), List.of("spark")), writes, sizes);
  }

  List<Standings> onStore(List<Query> queries) throws Exception {
    createTables();
    Standings times = time("Queries on an object store", queries, formats);
    Standings requests = new Standings("Requests to the store", "count", formats);
    Standings bytes = new Standings("Read from the store", "kB", formats);
    for (Query query : queries) {
      List<Traffic.Total> totals =
          formats.stream().map(format -> Traffic.of(() -> run(query, format))).toList();
      requests.add(
          query.name(),
          totals.stream().map(total -> Figure.exactly((double) total.requests())).toList());
      bytes.add(
          query.name(), totals.stream().map(total -> Figure.exactly(total.bytes() / 1e3)).toList());
    }
    return List.of(requests, bytes, times, tables.sizes(formats));
  }

  private Standings createTables() throws Exception {
    List<Figure> seconds = new ArrayList<>();
    for (String format : formats) {
      seconds.add(tables.create(format));
    }
    Standings writes =
        new Standings("One INSERT from a Parquet file, with no warm-up", "s", formats);
    writes.add("logs", seconds);
    return writes;
  }

  private Standings time(String title, List<Query> queries, List<String> entrants) {
    Standings times = new Standings(title, "ms", entrants);
    for (Query query : queries) {
      times.add(query.name(), rounds.race(query.name(), entrants, format -> run(query, format)));
    }
    return times;
  }

  private List<String> run(Query query, String table) {
    return query.answer(tables.rows(query.on(table)));
  }
}
