package io.tulip.tables.hive;

import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.table.Publication;
import io.tulip.core.table.TulipProperties;
import io.tulip.tables.catalog.CommitReport;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    set.put(TulipProperties.VERSION, Integer.toString(history.version()));
    return statement(set);
  }

  /** Fails if the history does not continue the table's. */
  public String statement(Connection connection) throws IOException {
    return statement(TableState.load(new HiveSession(connection), table));
  }

  /** Returns what to tell the user. */
  public List<String> run(Connection connection) throws IOException {
    HiveSession hive = new HiveSession(connection);
    TableState state = TableState.load(hive, table);
    GuardedStatement.execute(hive, statement(state));
    return CommitReport.lines(
        table, Publication.findSound(state::property), history, state.purges().latest());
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
      set.put(TulipProperties.REPOSITORY, repository);
    }
    return "ALTER TABLE " + Sql.name(table) + " SET TBLPROPERTIES " + Sql.properties(set);
  }
}
