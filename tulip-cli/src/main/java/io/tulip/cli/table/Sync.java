package io.tulip.cli.table;

import io.tulip.cli.hive.RootCause;
import io.tulip.core.TulipException;
import io.tulip.core.schema.Changes;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.View;
import io.tulip.serde.Buckets;
import io.tulip.serde.Publication;
import io.tulip.serde.TableProperties;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Publishes a history to a table in plain SQL, which works with or without the listener. One
 * statement changes what queries see; the others bring Hive's own records up to date, and running
 * again finishes them.
 */
public final class Sync {
  // Without the listener, the metastore compares the old and new types by position.
  private static final String POSITIONAL_CHECK =
      "hive.metastore.disallow.incompatible.col.type.changes";
  private static final List<String> SETTINGS =
      List.of("SET " + POSITIONAL_CHECK + "=false", "SET metaconf:" + POSITIONAL_CHECK + "=false");

  private final TableName table;
  private final History history;
  private final @Nullable String repository;
  private final String alter;

  /** Without a repository, the table stays its own authority. */
  public Sync(TableName table, History history, @Nullable String repository) {
    this.table = table;
    this.history = history;
    this.repository = repository;
    this.alter = "ALTER TABLE " + table.sql() + " ";
  }

  /** For a table that cannot be looked at. It must be at an earlier version of this history. */
  public List<String> statementsForAnyVersion() {
    Map<String, String> set = new LinkedHashMap<>(PropertyForm.write(history));
    set.put(TableProperties.VERSION, Integer.toString(history.version()));
    List<String> statements = new ArrayList<>(SETTINGS);
    statements.addAll(steps(new Publication(set, List.of()), reusedNames(View.of(history), 1), 1));
    return statements;
  }

  /** Fails if the history does not continue the table's. */
  public List<String> statements(Connection connection) throws SQLException {
    return Stream.concat(SETTINGS.stream(), steps(TableState.load(connection, table)).stream())
        .toList();
  }

  /** Returns what to tell the user. */
  public List<String> run(Connection connection) throws SQLException {
    TableState state = TableState.load(connection, table);
    List<String> steps = steps(state);
    try (Statement statement = connection.createStatement()) {
      for (String setting : SETTINGS) {
        try {
          statement.execute(setting);
        } catch (SQLException forbidden) {
          // A server may refuse the setting and not need it. If it does, the ALTER says so.
        }
      }
      statement.execute(steps.get(0));
      finish(statement, steps.subList(1, steps.size()), state);
    }

    List<String> report = new ArrayList<>();
    Optional<History> old = Publication.findSound(state::property);
    boolean same = old.equals(Optional.of(history));
    report.add(
        "Table %s %s %s v%d"
            .formatted(table, same ? "already has" : "now has", history.name(), history.version()));
    old.ifPresent(
        before ->
            Changes.between(before, history).stream()
                .filter(line -> !line.startsWith("hint:"))
                .forEach(line -> report.add("  " + line)));
    return report;
  }

  /** Runs the steps after the first. If Hive refuses one, the old history goes back. */
  private void finish(Statement statement, List<String> steps, TableState old) throws SQLException {
    for (String step : steps) {
      try {
        statement.execute(step);
      } catch (SQLException e) {
        throw undo(statement, old) ? e : unfinished(e);
      }
    }
  }

  private boolean undo(Statement statement, TableState old) {
    Map<String, String> kept = new TreeMap<>(old.properties());
    kept.keySet().removeIf(key -> !key.startsWith("tulip."));
    List<String> added = new ArrayList<>(PropertyForm.write(history).keySet());
    added.addAll(List.of(Publication.REPOSITORY, Publication.UNFINISHED_SYNC));
    added.removeAll(kept.keySet());
    try {
      if (!kept.isEmpty()) {
        statement.execute(alter + "SET TBLPROPERTIES " + Sql.properties(kept));
      }
      if (!added.isEmpty()) {
        statement.execute(unset(added));
      }
      if (old.property(PropertyForm.KEY) != null) {
        statement.execute(updateColumns());
      }
      return true;
    } catch (SQLException refusedToo) {
      return false;
    }
  }

  private String updateColumns() {
    return alter + "UPDATE COLUMNS CASCADE";
  }

  private String unset(List<String> keys) {
    return alter + "UNSET TBLPROPERTIES IF EXISTS (" + join(keys, Sql::string) + ")";
  }

  private SQLException unfinished(SQLException cause) {
    TulipException advice =
        new TulipException(
            "table %s has v%d, but its stored columns or statistics are not up to date, so run the sync again: %s"
                .formatted(table, history.version(), RootCause.message(cause)));
    advice.addSuppressed(cause);
    return new SQLException(advice.getMessage(), advice);
  }

  private List<String> steps(TableState state) {
    Optional<History> old;
    try {
      // A history that does not parse may only have been garbled on its way here, so it is not
      // replaced.
      old = PropertyForm.read(state::property);
      Publication.requireFit(state::property, state::columns, history);
      View before = old.map(View::of).orElseGet(() -> View.at(history, 1));
      Buckets.requireUnchanged(
          before, state.layoutColumns(), View.of(history), state.layoutColumns());

    } catch (TulipException e) {
      throw e.in("table " + table);
    }
    Publication publication = Publication.of(history, state::property);
    Map<String, String> properties = new HashMap<>(state.properties());
    properties.putAll(publication.set());
    View view = new TableProperties(properties::get).view();
    String unfinished = state.property(Publication.UNFINISHED_SYNC);
    int from =
        unfinished != null ? Integer.parseInt(unfinished) : old.map(History::version).orElse(1);
    return steps(publication, view.isNewest() ? reusedNames(view, from) : List.of(), from);
  }

  private List<String> steps(Publication publication, List<String> reused, int from) {
    Map<String, String> set = new LinkedHashMap<>(publication.set());
    if (repository != null) {
      set.put(Publication.REPOSITORY, repository);
    }
    List<String> unset = new ArrayList<>(publication.unset());
    // Ingestion syncs only when it sees a need, so it has to see that it was interrupted.
    if (!reused.isEmpty() || repository == null) {
      set.put(Publication.UNFINISHED_SYNC, Integer.toString(from));
      unset.add(Publication.UNFINISHED_SYNC);
    }
    List<String> steps = new ArrayList<>();
    steps.add(alter + "SET TBLPROPERTIES " + Sql.properties(set));
    reused.forEach(name -> steps.add(alter + "DROP COLUMN IF EXISTS " + Sql.name(name)));
    steps.add(updateColumns());

    if (!unset.isEmpty()) {
      steps.add(unset(unset));
    }
    return steps;
  }

  /**
   * The scalar columns whose name and Hive type meant another field at some version since {@code
   * from}. Hive sees no change there, and would keep their statistics. Only dropping the stored
   * column clears those: ANALYZE keeps an old maximum where all values are now NULL.
   */
  private List<String> reusedNames(View view, int from) {
    Map<String, List<Field>> retired =
        history.fields().fields().stream()
            .filter(field -> field.isRetired() && field.until() > from)
            .collect(Collectors.groupingBy(Field::key));
    return view.columns().fields().stream()
        .filter(column -> column.type() instanceof ScalarType)
        .filter(
            column ->
                retired.getOrDefault(column.key(), List.of()).stream()
                    .anyMatch(old -> Sql.type(old.type()).equals(Sql.type(column.type()))))
        .map(Field::key)
        .toList();
  }

  private static String join(List<String> items, UnaryOperator<String> spelling) {
    return items.stream().map(spelling).collect(Collectors.joining(", "));
  }
}
