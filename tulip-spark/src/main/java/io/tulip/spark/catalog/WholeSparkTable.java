package io.tulip.spark.catalog;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Place;
import io.tulip.core.table.TulipProperties;
import io.tulip.hadoop.HadoopPlace;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.types.ColumnList;
import io.tulip.tables.catalog.PartitionNames;
import io.tulip.tables.catalog.Purges;
import io.tulip.tables.catalog.WholeTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import scala.Option;

/** A {@link WholeTable} in Spark's metastore. */
public final class WholeSparkTable implements WholeTable {
  private final SparkSession spark;
  private final CatalogTable table;
  private final MetastoreTable metastore;
  private final Configuration conf;
  private final Map<List<String>, CatalogStorageFormat> partitions = new LinkedHashMap<>();

  WholeSparkTable(SparkSession spark, TableIdentifier name) {
    this.spark = spark;
    table = HiveStorage.table(spark, name);
    HiveStorage.requireUntransactional(table);
    if (!HiveStorage.isTulip(table.storage())) {
      throw new TulipException("it is not a Hive table that is STORED AS TULIP")
          .withRemedy("Write it again with INSERT OVERWRITE")
          .in("table " + this);
    }
    metastore = new MetastoreTable(spark, table);
    conf = spark.sessionState().newHadoopConf();
  }

  @Override
  public TulipProperties properties() {
    return HiveStorage.propertiesOf(table);
  }

  @Override
  public View view() {
    return HiveStorage.viewOf(table)
        .orElseGet(() -> View.byName("columns", ColumnList.declared(table.dataSchema())));
  }

  @Override
  public StructType partitionColumns() {
    return ColumnList.declared(table.partitionSchema());
  }

  @Override
  public boolean isBucketed() {
    return table.bucketSpec().isDefined();
  }

  @Override
  public boolean isSorted() {
    return isBucketed()
        && !Scala.list(Scala.call(table.bucketSpec().get(), "sortColumnNames")).isEmpty();
  }

  @Override
  public Place directory() throws IOException {
    return HadoopPlace.of(new Path(table.location()), conf);
  }

  @Override
  public List<List<String>> partitions() {
    if (table.partitionSchema().isEmpty()) {
      partitions.put(List.of(), table.storage());
    } else {
      Object all =
          Scala.call(
              spark.sessionState().catalog(), "listPartitions", table.identifier(), Option.empty());
      for (CatalogTablePartition partition : Scala.<CatalogTablePartition>list(all)) {
        partitions.put(
            Stream.of(table.partitionSchema().fieldNames())
                .map(key -> HiveStorage.valueOf(partition, key))
                .toList(),
            partition.storage());
      }
    }
    return List.copyOf(partitions.keySet());
  }

  @Override
  public Part partition(List<String> values) {
    return new SparkPart(values, requireNonNull(partitions.get(values)));
  }

  @Override
  public SparkTable asTarget() {
    return new SparkTable(spark, table);
  }

  @Override
  public Purges purges() {
    return Purges.parse(HiveStorage.tulipProperties(table).get(TulipProperties.PURGED));
  }

  @Override
  public void notePurges(Purges purges) {
    metastore.setProperty(TulipProperties.PURGED, purges.toString());
  }

  @Override
  public WholeTable lookUpAgain() {
    return new WholeSparkTable(spark, table.identifier());
  }

  /** Makes cached plans and rows follow a change of its files. */
  public void refresh() {
    metastore.refresh();
  }

  @Override
  public String toString() {
    return HiveStorage.nameOf(table);
  }

  private final class SparkPart implements Part {
    private final List<String> values;
    private final CatalogStorageFormat storage;

    SparkPart(List<String> values, CatalogStorageFormat storage) {
      this.values = values;
      this.storage = storage;
    }

    @Override
    public Place directory() throws IOException {
      return HadoopPlace.of(new Path(storage.locationUri().get()), conf);
    }

    @Override
    public boolean holdsTulipFiles() {
      return HiveStorage.isTulip(storage);
    }

    @Override
    public void forgetStatistics() throws IOException {
      new SparkPartitions(spark, table, metastore).get(values).forgetStatistics();
    }

    /** Without statistics, Spark plans by the sizes of the files. */
    @Override
    public void noteRows(long rows) throws IOException {
      forgetStatistics();
    }

    @Override
    public String toString() {
      return PartitionNames.title(
          HiveStorage.nameOf(table), HiveStorage.partitionKeys(table), values);
    }
  }
}
