package io.tulip.tables.hive;

import io.tulip.core.TulipException;
import io.tulip.core.plan.Plan;
import io.tulip.core.repository.Repository;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.View;
import io.tulip.core.table.TulipProperties;
import io.tulip.tables.catalog.Purges;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.catalog.VersionLog;
import java.io.IOException;
import java.sql.Connection;
import java.util.List;
import java.util.function.UnaryOperator;

/** Shows and changes the history that a table keeps. Each change returns what to tell the user. */
public final class SchemaEditor {
  private final HiveSession hive;
  private final TableName name;
  private final TableState state;
  private final View view;
  private final History history;

  /** Looks at the table once. A change fails if another has been committed since. */
  public SchemaEditor(Connection connection, TableName name) throws IOException {
    hive = new HiveSession(connection);
    this.name = name;
    state = TableState.load(hive, name);
    view = state.view();
    history = view.history();
  }

  /** For a table that has none, its columns as a version 1 with no lineage. */
  public History history() {
    return history;
  }

  /** What each version changed, the newest first. */
  public List<String> log() throws IOException {
    return VersionLog.of(history, history::upTo, state.purges());
  }

  public List<String> apply(LoggingSchema schema, Evolution evolution, boolean isDryRun)
      throws IOException {
    if (!Field.key(schema.name()).equals(Field.key(history.name()))) {
      throw new TulipException(
              "this is a schema named %s, and table %s has one named %s"
                  .formatted(schema.name(), name, history.name()))
          .withRemedy("Name the right table, or change the name in the file");
    }
    return commit(first -> evolution.apply(first, schema), isDryRun);
  }

  public List<String> revert(int version, Evolution evolution, boolean isDryRun)
      throws IOException {
    return commit(first -> evolution.revert(first, version), isDryRun);
  }

  /** From then on the repository is the table's authority. */
  public List<String> moveTo(Repository repository) throws IOException {
    if (view.isByName()) {
      throw new TulipException("it has no history to move")
          .withRemedy("It gets one with the first change of a column")
          .in("table " + name);
    }
    if (!repository.toString().equals(state.property(TulipProperties.REPOSITORY))) {
      state.tulip().requireOwnSchema();
    }
    repository.adopt(history);
    var unused = new Sync(name, history, repository.toString()).run(hive.connection());
    return List.of(
        "Table %s now takes %s from %s, which has v1 to v%d"
            .formatted(name, history.name(), repository, history.version()));
  }

  private List<String> commit(UnaryOperator<History> step, boolean isDryRun) throws IOException {
    state.tulip().requireOwnSchema();
    var unusedView = state.tulip().requireNewest(view);
    History before = view.isByName() ? Evolution.start(LoggingSchema.of(history)) : history;
    History after = step.apply(before);
    requireNoPartitionColumn(after);
    Plan.requireReadable(after);
    boolean isChange = !after.equals(before);
    Purges purges = state.purges();
    if (isChange && !isDryRun) {
      var unused = new Sync(name, after, null).run(hive.connection());
      // A purge that began meanwhile has not seen this version.
      purges = TableState.load(hive, name).purges();
    }
    String verb = !isChange ? "already has" : isDryRun ? "would have" : "now has";
    return VersionLog.entry(
        "Table %s %s %s v%d".formatted(name, verb, after.name(), after.version()),
        purges.describe(before, after));
  }

  private void requireNoPartitionColumn(History next) {
    for (Field column : next.columns().fields()) {
      if (state.description().partitionTypes().containsKey(column.key())) {
        throw new TulipException(column.name() + " is a partition column of table " + name)
            .withRemedy("Leave it out of the schema");
      }
    }
  }
}
