package io.tulip.serde.metastore;

import io.tulip.core.schema.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.thrift.TException;

/**
 * Takes back the statistics of a name that has meant several fields. A statement that began before
 * an ALTER writes them after it, and nothing in them says which field they are of. Hive answers
 * queries from statistics only for managed tables, so others keep theirs as estimates.
 */
public final class StatisticsGuard {
  private StatisticsGuard() {}

  /** Returns whether it has changed {@code table}, which the caller must then store. */
  public static boolean afterWrite(Metastore metastore, Table table, ColumnStatistics written)
      throws TException {
    List<String> doubtful = doubtful(table, written);
    if (doubtful.isEmpty()) {
      return false;
    }
    Partitions partitions = new Partitions(metastore, table);
    if (written.getStatsDesc().isIsTblLevel()) {
      partitions.forgetStatistics(doubtful, table);
      return true;
    }
    String partition = written.getStatsDesc().getPartName();
    partitions.forgetStatisticsOf(new ArrayList<>(List.of(partition)), doubtful);
    return false;
  }

  private static List<String> doubtful(Table table, ColumnStatistics statistics) {
    if (!StoredTable.isTulip(table.getSd()) || MetaStoreUtils.isExternalTable(table)) {
      return List.of();
    }
    Set<String> seen = new HashSet<>();
    Set<String> reused = new HashSet<>();
    for (Field field :
        new StoredTable(table)
            .soundHistory()
            .map(history -> history.fields().fields())
            .orElse(List.of())) {
      if (!seen.add(field.key())) {
        reused.add(field.key());
      }
    }
    return statistics.getStatsObj().stream()
        .map(ColumnStatisticsObj::getColName)
        .filter(name -> reused.contains(Field.key(name)))
        .toList();
  }
}
