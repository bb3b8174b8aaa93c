package io.tulip.spark.catalog;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.HadoopPlace;
import io.tulip.serde.metastore.PortableTable;
import io.tulip.tables.catalog.CatalogPartition;
import io.tulip.tables.catalog.PartitionNames;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;

/** The partitions of a {@link SparkTable}. It finds and adds them many at a time. */
public final class SparkPartitions {
  private final CatalogTable table;
  private final MetastoreTable metastore;
  private final Configuration conf;
  private final Map<List<String>, Partition> known = new HashMap<>();
  private final Map<List<String>, String> unregistered = new LinkedHashMap<>();
  private boolean hasStatistics = true;

  SparkPartitions(SparkSession spark, CatalogTable table, MetastoreTable metastore) {
    this.table = table;
    this.metastore = metastore;
    conf = spark.sessionState().newHadoopConf();
  }

  public static TulipException inAnotherFormat(String partition) {
    return new TulipException(partition + " is in another format, so Tulip files cannot join it")
        .withRemedy(CatalogPartition.CONVERT_IT);
  }

  List<String> keys() {
    return HiveStorage.partitionKeys(table);
  }

  CatalogPartition get(List<String> values) {
    if (!known.containsKey(values)) {
      find(List.of(values));
    }
    return requireNonNull(known.get(values));
  }

  void lookUp(Set<List<String>> wanted, Set<List<String>> replaced) {
    find(wanted);
    List<List<String>> fresh =
        wanted.stream()
            .filter(values -> requireNonNull(known.get(values)).found.isEmpty())
            .toList();
    // After the commit, a refusal would leave the job half done.
    List<String> texts = fresh.stream().flatMap(List::stream).distinct().toList();
    if (!texts.isEmpty()) {
      metastore.requireAllowed(texts);
    }
    for (List<String> values : wanted) {
      Partition partition = requireNonNull(known.get(values));
      if (Boolean.parseBoolean(partition.found.get(PortableTable.IS_FOREIGN))
          && !replaced.contains(values)) {
        throw inAnotherFormat(
            "partition %s of %s"
                .formatted(
                    ExternalCatalogUtils.unescapePathName(partition.name),
                    HiveStorage.nameOf(table)));
      }
    }
  }

  void completeRegistrations() {
    if (!unregistered.isEmpty()) {
      try {
        metastore.addPartitions(unregistered);
      } finally {
        unregistered.clear();
      }
    }
  }

  private void find(Collection<List<String>> wanted) {
    List<String> keys = keys();
    Map<String, Map<String, String>> found =
        keys.isEmpty()
            ? Map.of()
            : metastore.findPartitions(
                wanted.stream().map(values -> PartitionNames.of(keys, values)).toList());
    for (List<String> values : wanted) {
      String name = PartitionNames.of(keys, values);
      known.put(values, new Partition(values, name, found.getOrDefault(name, Map.of())));
    }
  }

  private final class Partition implements CatalogPartition {
    private final List<String> values;
    private final String name;
    // Empty if the metastore lacks it, and for a table without partitions.
    private final Map<String, String> found;

    Partition(List<String> values, String name, Map<String, String> found) {
      this.values = values;
      this.name = name;
      this.found = found;
    }

    @Override
    public Place directory() throws IOException {
      return HadoopPlace.of(new Path(location()), conf);
    }

    @Override
    public String creationTime() {
      Map<String, String> now = found;
      if (found.isEmpty() && !values.isEmpty()) {
        completeRegistrations();
        now = metastore.findPartitions(List.of(name)).getOrDefault(name, Map.of());
      }
      String seconds = now.get(PortableTable.CREATION_TIME);
      return seconds == null ? "" : seconds;
    }

    @Override
    public void forgetStatistics() {
      if (hasStatistics) {
        metastore.forgetStatistics();
        hasStatistics = false;
      }
      if (!found.isEmpty()) {
        metastore.openPartition(name);
      }
    }

    @Override
    public void register() {
      if (found.isEmpty() && !values.isEmpty()) {
        unregistered.put(values, location());
      }
    }

    private String location() {
      String root = new Path(table.location()).toString();
      return found.getOrDefault(
          PortableTable.LOCATION, values.isEmpty() ? root : root + "/" + name);
    }

    @Override
    public String toString() {
      return HiveStorage.nameOf(table) + (values.isEmpty() ? "" : "/" + name);
    }
  }
}
