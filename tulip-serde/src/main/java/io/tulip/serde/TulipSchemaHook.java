package io.tulip.serde;

import io.tulip.serde.metastore.CheckedMove;
import io.tulip.serde.metastore.GuardedClient;
import io.tulip.serde.metastore.OrcPartitions;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Does in HiveServer2 what {@link TulipSchemaListener} does in a metastore, and also refuses the
 * statements that would mix a table's formats or schemas. On a tested Hive the SerDe turns it on.
 * Elsewhere, append it to {@code hive.exec.pre.hooks}, for the server or for one session.
 */
public final class TulipSchemaHook implements ExecuteWithHookContext {
  @Override
  public void run(HookContext context) throws HiveException {
    GuardedClient.install(Hive.get(context.getConf()));
    if (!context.getQueryPlan().isExplain()) {
      OrcPartitions.requireReadable(context);
      CheckedMove.installIn(context.getQueryPlan(), context.getConf());
    }
  }
}
