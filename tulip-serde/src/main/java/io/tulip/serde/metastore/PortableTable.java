package io.tulip.serde.metastore;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * What Spark does to a table, through the Hive client of the calling thread. Spark may keep that in
 * a class loader of its own, so the methods take and give only the JDK's types.
 */
public final class PortableTable {
  /** The keys of a partition's description. */
  public static final String LOCATION = "location";

  public static final String CREATION_TIME = "creationTime";
  public static final String IS_FOREIGN = "isForeign";

  private static final Set<String> HIVES_STATISTICS =
      Set.of("COLUMN_STATS_ACCURATE", "numRows", "rawDataSize", "numFiles", "totalSize");

  private final String database;
  private final String name;
  private final Map<String, Partition> partitions = new HashMap<>();
  private @Nullable Table table;

  public PortableTable(String database, String name) {
    this.database = database;
    this.name = name;
  }

  /**
   * Commits the next version. If another statement is first, it is made again on top of that.
   *
   * @param columns gives them as a schema file has them, if the table has no history yet
   * @param step from the text of a history to that of the next
   * @param describe is given that text, and the properties that are about to be stored
   */
  public void evolve(
      Supplier<String> columns,
      UnaryOperator<String> step,
      BiConsumer<String, Map<String, String>> describe)
      throws TException, IOException, HiveException {
    new PortableCommit(
            metastore(),
            database,
            name,
            () -> LoggingSchema.parse(columns.get()).fields(),
            describe)
        .run(history -> History.parse(step.apply(history.toString())));
  }

  /** Describes those of the named partitions that there are, by name. */
  public Map<String, Map<String, String>> findPartitions(List<String> names)
      throws TException, HiveException {
    Map<String, Map<String, String>> found = new HashMap<>();
    for (List<String> batch : Partitions.inBatches(names)) {
      for (Partition partition : metastore().partitions(table(), batch)) {
        String partitionName =
            Warehouse.makePartName(table().getPartitionKeys(), partition.getValues());
        partitions.put(partitionName, partition);
        found.put(
            partitionName,
            Map.of(
                LOCATION, partition.getSd().getLocation(),
                CREATION_TIME, Integer.toString(partition.getCreateTime()),
                IS_FOREIGN, Boolean.toString(isForeign(partition))));
      }
    }
    return found;
  }

  /** Fails for a value that the metastore's pattern forbids in a partition's name. */
  public void requireAllowed(List<String> values) throws TException, HiveException {
    metastore().client().validatePartitionNameCharacters(new ArrayList<>(values));
  }

  /** Adds those that are not there yet, given the location of each by its values. */
  public void addPartitions(Map<List<String>, String> locations) throws TException, HiveException {
    List<Partition> added = new ArrayList<>();
    for (Map.Entry<List<String>, String> location : locations.entrySet()) {
      Partition partition = new Partition();
      partition.setDbName(database);
      partition.setTableName(name);
      partition.setValues(new ArrayList<>(location.getKey()));
      partition.setSd(table().getSd().deepCopy());
      partition.getSd().setLocation(location.getValue());
      partition.setParameters(new HashMap<>());
      added.add(partition);
    }
    for (List<Partition> batch : Partitions.inBatches(added)) {
      try {
        metastore().client().add_partitions(batch, true, false);
      } catch (TException raced) {
        // It does not pass over a partition that another job adds in the same instant.
        metastore().client().add_partitions(batch, true, false);
      }
    }
  }

  /** Before files are added to a partition that was found. It takes the table's format, too. */
  public void openPartition(String partitionName) throws TException, HiveException {
    Partition partition = requireNonNull(partitions.get(partitionName));
    boolean isForeign = isForeign(partition);
    if (isForeign) {
      String location = partition.getSd().getLocation();
      partition.setSd(table().getSd().deepCopy());
      partition.getSd().setLocation(location);
    }
    if (removeStatistics(partition.getParameters()) || isForeign) {
      metastore().alterPartitions(table(), new ArrayList<>(List.of(partition)));
    }
  }

  /** Before files are added anywhere in the table. */
  public void forgetStatistics() throws TException, HiveException {
    changeProperties(PortableTable::removeStatistics);
  }

  public void setProperty(String key, String value) throws TException, HiveException {
    changeProperties(properties -> !value.equals(properties.put(key, value)));
  }

  /** {@code change} returns whether it has changed any. No other statement's version is undone. */
  private void changeProperties(Predicate<Map<String, String>> change)
      throws TException, HiveException {
    PortableMetastore metastore = metastore();
    ConditionalAlter.retry(
        () -> metastore.table(database, name),
        current -> {
          table = current;
          Table next = current.deepCopy();
          if (change.test(next.getParameters())) {
            metastore.alter(current, next);
          }
          return true;
        });
  }

  private static boolean removeStatistics(Map<String, String> properties) {
    return properties
        .keySet()
        .removeIf(
            key -> HIVES_STATISTICS.contains(key) || key.startsWith(SparkProperties.STATISTICS));
  }

  private boolean isForeign(Partition partition) throws TException, HiveException {
    return !StoredTable.isTulip(partition.getSd())
        || !table().getSd().getInputFormat().equals(partition.getSd().getInputFormat());
  }

  private Table table() throws TException, HiveException {
    if (table == null) {
      table = metastore().table(database, name);
    }
    return table;
  }

  private static PortableMetastore metastore() throws TException, HiveException {
    Hive hive = Hive.get();
    return new PortableMetastore(hive.getMSC(), hive.getConf());
  }
}
