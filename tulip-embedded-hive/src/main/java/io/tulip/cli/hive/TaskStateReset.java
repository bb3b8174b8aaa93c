package io.tulip.cli.hive;

import io.tulip.core.Internal;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;

/**
 * Makes a query's tasks forget those of earlier queries.
 *
 * <p>A task that fails to read leaves a static flag set, since on a cluster its JVM ends with it.
 * Here every later task of the same name would see the flag, drop its output and report success.
 */
@Internal
public final class TaskStateReset implements ExecuteWithHookContext {
  @Override
  public void run(HookContext context) {
    if (!Utilities.getTezTasks(context.getQueryPlan().getRootTasks()).isEmpty()) {
      IOContextMap.clear();
    }
  }
}
