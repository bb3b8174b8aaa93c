package io.tulip.benchmarks.trino;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trino.tpch.TpchTable;
import io.tulip.benchmarks.data.DataSet;
import io.tulip.benchmarks.query.LogQueries;
import io.tulip.benchmarks.query.Query;
import io.tulip.benchmarks.query.Rounds;
import io.tulip.benchmarks.report.Standings;
import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The three races, each from the text of a query to its last row at the client. */
record Races(Warehouse warehouse, Rounds rounds, UnaryOperator<List<Query>> pick) {
  private static final List<Peer> BOTH = List.of(Peer.PARQUET, Peer.ORC);
  private static final Pattern TIME = Pattern.compile("(:\\d\\d\\.\\d{3})(000)?");
  private static final int TPCH_QUERIES = 22;
  private static final Pattern VIEW = Pattern.compile("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);");

  /** A full scan of each data set, into an aggregate of every column. */
  List<Standings> scans(List<DataSet> dataSets, int rows) throws Exception {
    Standings sizes = new Standings("Table size", "kB", Peer.formats(BOTH));
    List<Query> queries = new ArrayList<>();
    for (DataSet data : dataSets) {
      String table = create(data, rows, BOTH, List.of(), sizes);
      String digests =
          digests("", View.of(data.history()).columns()).collect(Collectors.joining(", "));
      // The sum keeps Tulip from answering by its bounds.
      queries.add(Query.inOrder(data.name(), "SELECT sum(1), " + digests + " FROM " + table));
    }
    return List.of(time("Full scan, into an aggregate of every column", queries, BOTH), sizes);
  }

  List<Standings> logs(int rows) throws Exception {
    List<Peer> peers = List.of(Peer.values());
    Standings sizes = new Standings("Table size", "kB", Peer.formats(peers));
    String table = create(DataSet.named("logs"), rows, peers, LogQueries.LOOKED_UP, sizes);
    List<Query> queries = new ArrayList<>();
    for (Query query : pick.apply(LogQueries.all(rows))) {
      queries.add(new Query(query.name(), query.on(table), query.isOrdered()));
    }
    // No format can be faster.
    queries.add(
        Query.inOrder("no rows", "SELECT count(*) FROM %s WHERE status < 0".formatted(table)));
    return List.of(time("Queries on a log", queries, peers), sizes);
  }

  List<Standings> tpch() throws Exception {
    for (TpchTable<?> each : TpchTable.getTables()) {
      String table = each.getTableName();
      warehouse.copyToPeer("tpch.sf1." + table, Peer.ORC, table, List.of());
      warehouse.copyToPeer("hive.orc." + table, Peer.PARQUET, table, List.of());
      warehouse.copyToTulip(table);
    }
    List<Query> queries = new ArrayList<>();
    for (int number = 1; number <= TPCH_QUERIES; number++) {
      try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
        String script = new String(requireNonNull(in).readAllBytes(), UTF_8);
        queries.add(
            Query.inAnyOrder(
                "q" + number, VIEW.matcher(script).replaceAll("WITH $1 AS ($2)").replace(";", "")));
      }
    }
    return List.of(time("TPC-H at scale 1", pick.apply(queries), BOTH));
  }

  private String create(
      DataSet data, int rows, List<Peer> peers, List<String> lookedUp, Standings sizes)
      throws Exception {
    String table = data.name() + "_" + rows;
    warehouse.generate(table, data, rows);
    for (Peer peer : peers) {
      warehouse.copyToPeer("tulip.tulip." + table, peer, table, lookedUp);
    }
    sizes.add(
        data.name(),
        Peer.formats(peers).stream().map(format -> warehouse.kilobytes(format, table)).toList());
    return table;
  }

  private Standings time(String title, List<Query> queries, List<Peer> peers) {
    warehouse.stopHive();
    List<String> formats = Peer.formats(peers);
    Standings times = new Standings(title, "ms", formats);
    for (Query query : queries) {
      times.add(query.name(), rounds.race(query.name(), formats, format -> answer(query, format)));
    }
    return times;
  }

  /** The peers' times have no zone, and always six digits. */
  private List<String> answer(Query query, String format) {
    return query.answer(
        warehouse.run(query.sql(), format).stream()
            .map(row -> TIME.matcher(row.replace(" UTC", "")).replaceAll("$1"))
            .toList());
  }

  /** Cheap aggregates, for which every reader must decode every value. */
  private static Stream<String> digests(String prefix, StructType struct) {
    return struct.fields().stream()
        .flatMap(field -> digests(prefix + '"' + field.key() + '"', field));
  }

  private static Stream<String> digests(String path, Field field) {
    Type type = field.type();
    if (type instanceof StructType inner) {
      return digests(path + ".", inner);
    }
    String digest = "sum(cardinality(%s))";
    if (type instanceof ScalarType scalar) {
      digest = scalar.shape() == Shape.TEXT ? "sum(length(%s))" : "max(%s)";
    }
    return Stream.of(digest.formatted(path));
  }
}
