package io.tulip.serde.metastore;

import io.tulip.core.TulipException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.CreateTableRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SetPartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a session and its metastore client. It hands the calls that change a Tulip table
 * to {@link SessionDdl}, and passes all others on as they are.
 */
public final class GuardedClient implements InvocationHandler {
  private final Hive hive;
  private final IMetaStoreClient client;

  /** Marks a client that is guarded already. */
  public interface Guarded extends IMetaStoreClient {}

  private GuardedClient(Hive hive, IMetaStoreClient client) {
    this.hive = hive;
    this.client = client;
  }

  public static void install(Hive hive) {
    try {
      IMetaStoreClient client = hive.getMSC();
      if (!(client instanceof Guarded)) {
        hive.setMSC(
            (Guarded)
                Proxy.newProxyInstance(
                    Guarded.class.getClassLoader(),
                    new Class<?>[] {Guarded.class},
                    new GuardedClient(hive, client)));
      }
    } catch (MetaException e) {
      throw new TulipException("cannot reach the metastore: " + e.getMessage(), e);
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
      throws Throwable {
    @Nullable Object[] arguments = given == null ? new Object[0] : given;
    Configuration conf = hive.getConf();
    SessionDdl ddl = new SessionDdl(client, conf);
    switch (method.getName() + "/" + arguments.length) {
      case "createTable/1" -> {
        if (arguments[0] instanceof CreateTableRequest request && guards(request.getTable())) {
          ddl.create(request);
          return null;
        }
      }
      case "alter_table/6" -> {
        if (arguments[3] instanceof Table table && guards(table)) {
          ddl.alter(
              text(arguments[1]),
              text(arguments[2]),
              table,
              arguments[4] instanceof EnvironmentContext context
                  ? context
                  : new EnvironmentContext(),
              (String) arguments[5]);
          return null;
        }
      }
      case "alter_partitions/6" -> {
        if (arguments[2] instanceof List<?> partitions
            && arguments[3] instanceof EnvironmentContext context
            && HookAttachment.guardsDdl(conf)) {
          ddl.checkFormats(partitions.stream().map(Partition.class::cast).toList(), context);
        }
      }
      case "exchange_partitions/5" -> {
        if (arguments[0] instanceof Map<?, ?> spec && HookAttachment.guardsDdl(conf)) {
          ddl.checkExchange(
              spec, text(arguments[1]), text(arguments[2]), text(arguments[3]), text(arguments[4]));
        }
      }
      case "setPartitionColumnStatistics/1" -> {
        if (arguments[0] instanceof SetPartitionsStatsRequest request
            && HookAttachment.guardsDdl(conf)) {
          return ddl.setStatistics(request);
        }
      }
      default -> {}
    }
    try {
      return method.invoke(client, given);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }

  private boolean guards(Table table) {
    return StoredTable.isTulip(table.getSd()) && HookAttachment.guardsDdl(hive.getConf());
  }

  private static String text(@Nullable Object argument) {
    return String.valueOf(argument);
  }
}
