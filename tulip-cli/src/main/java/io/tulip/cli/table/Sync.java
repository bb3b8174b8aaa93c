package io.tulip.cli.table;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Changes;
import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.serde.Publication;
import io.tulip.serde.TableProperties;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Publishes a history to a table, in one statement. The hook then commits it only if it continues
 * the table's, and brings the stored columns and the statistics along.
 *
 * @param repository null if the table stays its own authority
 */
public record Sync(TableName table, History history, @Nullable String repository) {
  /** For a table that cannot be looked at. */
  public String statementForAnyVersion() {
    Map<String, String> set = new LinkedHashMap<>(PropertyForm.write(history));
    set.put(TableProperties.VERSION, Integer.toString(history.version()));
    return statement(set);
  }

  /** Fails if the history does not continue the table's. */
  public String statement(Connection connection) throws SQLException {
    return statement(TableState.load(connection, table));
  }

  /** Returns what to tell the user. */
  public List<String> run(Connection connection) throws SQLException {
    TableState state = TableState.load(connection, table);
    GuardedStatement.execute(connection, statement(state));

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

  private String statement(TableState state) {
    try {
      // One that does not parse may only have been garbled on its way here, so it is not replaced.
      var unused = PropertyForm.read(state::property);
      Publication.requireFit(state::property, state::columns, history);
    } catch (TulipException e) {
      throw e.in("table " + table);
    }
    // Pieces that are left from a longer history do no harm, and a second statement could.
    return statement(Publication.of(history, state::property).set());
  }

  private String statement(Map<String, String> properties) {
    Map<String, String> set = new LinkedHashMap<>(properties);
    if (repository != null) {
      set.put(Publication.REPOSITORY, repository);
    }
    return "ALTER TABLE " + table.sql() + " SET TBLPROPERTIES " + Sql.properties(set);
  }
}
