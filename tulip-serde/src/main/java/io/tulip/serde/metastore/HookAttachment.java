package io.tulip.serde.metastore;

import io.tulip.serde.TulipSchemaHook;
import io.tulip.serde.table.HiveVersion;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.QueryState;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Turns {@link TulipSchemaHook} on with no setting. Hive initializes a table's SerDe before it
 * creates, alters or writes to the table, which is the one moment that a jar has to do so.
 */
public final class HookAttachment {
  public static final String HOOK = "io.tulip.serde.TulipSchemaHook";

  private static final String AUTOMATIC = "tulip.hook.automatic";
  private static final String PRE_HOOKS = "hive.exec.pre.hooks";

  private HookAttachment() {}

  /** Whether no column DDL can go unseen under these settings. Spark can drop and rename none. */
  public static boolean guardsDdl(Configuration conf) {
    return HiveVersion.IS_2 || isAutomatic(conf) || namesHook(conf);
  }

  /** Does nothing outside a session of a tested Hive, as in a task. */
  public static void attach() {
    if (HiveVersion.IS_TESTED && HiveVersion.HAS_SESSIONS) {
      Session.attach();
    }
  }

  private static boolean isAutomatic(Configuration conf) {
    return HiveVersion.IS_TESTED && conf.getBoolean(AUTOMATIC, true);
  }

  private static boolean namesHook(Configuration conf) {
    return conf.getTrimmedStringCollection(PRE_HOOKS).contains(HOOK);
  }

  /** Apart, so that other Hives never load what it names. */
  private static final class Session {
    static void attach() {
      SessionState session = SessionState.get();
      Hive hive = Hive.getThreadLocal();
      if (session == null || hive == null || !isAutomatic(session.getConf())) {
        return;
      }
      GuardedClient.install(hive);
      // Hive reads the list once it has compiled the statement, from the statement's own settings.
      QueryState statement =
          session.getQueryState(hive.getConf().getVar(HiveConf.ConfVars.HIVE_QUERY_ID));
      if (statement != null && !namesHook(statement.getConf())) {
        List<String> hooks =
            new ArrayList<>(statement.getConf().getTrimmedStringCollection(PRE_HOOKS));
        hooks.add(HOOK);
        statement.getConf().set(PRE_HOOKS, String.join(",", hooks));
      }
    }
  }
}
