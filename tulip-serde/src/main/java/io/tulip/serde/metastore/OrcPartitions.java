package io.tulip.serde.metastore;

import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.hadoop.hive.ql.io.SelfDescribingInputFormatInterface;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Partition;

/** With schema evolution on, Hive takes the rows of an ORC partition for those of its table. */
public final class OrcPartitions {
  private OrcPartitions() {}

  public static void requireReadable(HookContext statement) throws HiveException {
    if (!readsRows(statement.getQueryPlan())) {
      return;
    }
    for (ReadEntity input : statement.getInputs()) {
      Partition partition = input.getPartition();
      if (partition != null
          && StoredTable.isTulip(partition.getTable().getSd())
          && SelfDescribingInputFormatInterface.class.isAssignableFrom(
              partition.getInputFormatClass())) {
        requireReadable(partition, statement.getConf());
      }
    }
  }

  private static void requireReadable(Partition partition, HiveConf conf) {
    StoredTable table = new StoredTable(partition.getTable().getTTable());
    if (Utilities.isSchemaEvolutionEnabled(conf, false)) {
      throw table
          .refusal(
              "partition %s is ORC, which Hive can read in a table of another format only without schema evolution"
                  .formatted(partition.getName()))
          .withRemedy("Run SET hive.exec.schema.evolution=false first");
    }
    List<FieldSchema> own = partition.getTPartition().getSd().getCols();
    for (int i = 0; i < Math.min(own.size(), table.columns().size()); i++) {
      if (!own.get(i).getType().equals(table.columns().get(i).getType())) {
        throw table
            .refusal(
                "partition %s is ORC, and still lists %s with its old type"
                    .formatted(partition.getName(), own.get(i).getName()))
            .withRemedy("Run ALTER TABLE ... PARTITION (...) UPDATE COLUMNS first");
      }
    }
  }

  private static boolean readsRows(QueryPlan plan) {
    return (plan.getFetchTask() != null && plan.getFetchTask().getWork().isPartitioned())
        || Utilities.getNumClusterJobs(plan.getRootTasks()) > 0;
  }
}
