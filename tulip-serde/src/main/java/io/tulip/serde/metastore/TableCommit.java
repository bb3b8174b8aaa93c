package io.tulip.serde.metastore;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Commits one ALTER so that it can neither undo nor fork another's version. The metastore takes it
 * only if the history is still the one that it was made from; if not, it is made again.
 */
final class TableCommit {
  private static final Set<String> EDITS_OF_HISTORY_COLUMNS = Set.of("ADDCOLS", "RENAME_COLUMN");
  private static final String POSITIONAL_CHECK =
      ConfVars.DISALLOW_INCOMPATIBLE_COL_TYPE_CHANGES.getVarname();

  private final ClientMetastore metastore;
  private final String database;
  private final String name;
  private final Table wanted;
  private final EnvironmentContext context;

  /** {@code wanted} is Hive's edit of the table as it was when the statement began. */
  TableCommit(
      ClientMetastore metastore,
      String database,
      String name,
      Table wanted,
      EnvironmentContext context) {
    this.metastore = metastore;
    this.database = database;
    this.name = name;
    this.wanted = wanted;
    this.context = context;
  }

  void run() throws TException {
    try {
      ConditionalAlter.retry(
          () -> metastore.table(database, name),
          current -> {
            commitOver(current);
            return true;
          });
    } catch (TulipException | IOException e) {
      throw new StoredTable(wanted).veto(e);
    }
  }

  private void commitOver(Table current) throws TException, IOException {
    Table next = wanted.deepCopy();
    catchUp(next, new StoredTable(current));
    new Alteration(current, next, EDITS_OF_HISTORY_COLUMNS.contains(operation()), metastore).run();
    EnvironmentContext conditional = context.deepCopy();
    ConditionalAlter.expect(current, next, conditional);
    String positionalCheck = suspendPositionalCheck(current, next);
    try {
      metastore
          .client()
          .alter_table(
              MetaStoreUtils.getDefaultCatalog(metastore.conf()),
              database,
              name,
              next,
              conditional,
              metastore.writeIds());
    } finally {
      if (positionalCheck != null) {
        metastore.client().setMetaConf(POSITIONAL_CHECK, positionalCheck);
      }
    }
    TableDirectory.noteHistory(current, next, metastore.conf());
  }

  /** Hive sends the whole table, so a statement that another has overtaken holds an old history. */
  private void catchUp(Table next, StoredTable current) {
    StoredTable overtaken = new StoredTable(next);
    if (!isOvertaken(overtaken, current)) {
      return;
    }
    if (EDITS_OF_HISTORY_COLUMNS.contains(operation()) || operation().equals("DROP_COLUMN")) {
      throw overtaken
          .refusal(
              "another statement changed its columns at the same time, so this one did nothing")
          .withRemedy("Run it again");
    }
    overtaken.publish(current.history().orElseThrow());
    next.getSd().setCols(current.columns());
  }

  private boolean isOvertaken(StoredTable next, StoredTable current) {
    Optional<History> newest = current.soundHistory();
    if (newest.isEmpty() || namesHistory()) {
      return false;
    }
    if (next.property(PropertyForm.KEY) == null) {
      return !operation().isEmpty();
    }
    return next.soundHistory()
        .filter(own -> own.version() < newest.get().version())
        .filter(own -> Divergence.find("one", own, "the other", newest.get()).isEmpty())
        .isPresent();
  }

  /** Whether the statement itself sets or unsets the history. */
  private boolean namesHistory() {
    return List.of(HiveMetaHook.SET_PROPERTIES, HiveMetaHook.UNSET_PROPERTIES).stream()
        .map(key -> detail(context, key))
        .anyMatch(
            keys ->
                List.of(keys.split(HiveMetaHook.PROPERTIES_SEPARATOR)).contains(PropertyForm.KEY));
  }

  /**
   * The metastore compares types by position, which would block dropping a middle column. Returns
   * the setting to put back, if it was changed.
   */
  private @Nullable String suspendPositionalCheck(Table current, Table next) {
    if (current.getSd().getCols().equals(next.getSd().getCols())) {
      return null;
    }
    IMetaStoreClient client = metastore.client();
    try {
      String setting = client.getMetaConf(POSITIONAL_CHECK);
      client.setMetaConf(POSITIONAL_CHECK, "false");
      return setting;
    } catch (TException forbidden) {
      // A hosted metastore may refuse the setting and not need it. If it does, the ALTER says so.
      return null;
    }
  }

  /** Empty unless the statement is one of Hive's own ALTERs. */
  private String operation() {
    return detail(context, HiveMetaHook.ALTER_TABLE_OPERATION_TYPE);
  }

  static String detail(EnvironmentContext context, String key) {
    return Objects.requireNonNullElse(context.getProperties(), Map.<String, String>of())
        .getOrDefault(key, "");
  }
}
