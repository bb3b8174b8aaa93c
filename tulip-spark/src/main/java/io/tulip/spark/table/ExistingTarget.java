package io.tulip.spark.table;

import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.HadoopPlace;
import io.tulip.spark.catalog.Collations;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.catalog.MetastoreTable;
import io.tulip.spark.catalog.PartitionSpelling;
import io.tulip.spark.catalog.SparkTable;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.source.Options;
import io.tulip.spark.types.ColumnList;
import io.tulip.spark.types.NewColumns;
import io.tulip.spark.types.TableTypes;
import io.tulip.spark.types.Widening;
import io.tulip.tables.ledger.Ledger;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * A table that there is.
 *
 * @param fixed the values that the statement gives to partition columns, by their keys
 */
public record ExistingTarget(
    SparkSession spark, CatalogTable table, Map<String, String> fixed, boolean overwrites)
    implements Target {

  /** For a stream, which takes the table as it is at each batch. */
  static Target following(SparkSession spark, CatalogTable table) {
    return new ExistingTarget(spark, HiveStorage.table(spark, table.identifier()), Map.of(), false);
  }

  @Override
  public CatalogTable prepare(StructType query, Options options) {
    if (!options.mergesSchemas()) {
      return table;
    }
    Set<String> keys = Set.copyOf(keys());
    // A column of nothing but NULL has no type to bring.
    var given =
        LocalTimes.markZoneless(
            ColumnList.view(
                    DataTypes.createStructType(
                        Stream.of(query.fields())
                            .filter(column -> !keys.contains(Field.key(column.name())))
                            .filter(column -> !(column.dataType() instanceof NullType))
                            .toList()))
                .columns());
    History history = SparkTable.writableView(table).history();
    if (merged(history, given).equals(history)) {
      return table;
    }
    // First what would be refused after all.
    var unused = TableTypes.conformed("", query, HiveStorage.shownSchema(table));
    ColumnList.requireOneKindOfTimestamp("", query);
    Collations.requireNoneIn(table, query);
    new MetastoreTable(spark, table).evolve(newest -> merged(newest, given));
    return open(table);
  }

  @Override
  public Place waitingPlace(CatalogTable prepared) throws IOException {
    return HadoopPlace.of(new Path(table.location()), spark.sessionState().newHadoopConf());
  }

  @Override
  public CatalogTable open(CatalogTable prepared) {
    return HiveStorage.table(spark, table.identifier());
  }

  /** Those that get rows, as in Hive; or, in Spark's static mode, all that the statement names. */
  @Override
  public Set<List<String>> replaced(Set<List<String>> written) throws IOException {
    if (!overwrites) {
      return Set.of();
    }
    Set<List<String>> replaced = new HashSet<>(written);
    if (fixed.size() == keys().size()) {
      replaced.add(keys().stream().map(this::fixedValue).toList());
    } else if (HiveStorage.overwritesStatically(spark, table)) {
      Object all = Scala.call(catalog(), "listPartitions", table.identifier(), Option.empty());
      // A later write may yet have the metastore list those that it has refused.
      Stream.concat(
              Scala.<CatalogTablePartition>list(all).stream().map(this::valuesOf),
              new Ledger(new SparkTable(spark, table)).registrations().waiting().stream())
          .filter(this::isNamed)
          .forEach(replaced::add);
    }
    return replaced;
  }

  /** Drops the partitions that Spark's static mode has left empty. */
  @Override
  public void committed(SparkTable current, List<List<String>> emptied) throws IOException {
    for (List<String> values : fixed.size() < keys().size() ? emptied : List.<List<String>>of()) {
      Place directory = current.partition(values).directory();
      List<Place> files = directory.list().stream().filter(file -> !file.isHidden()).toList();
      // It has the commit's file of no rows, unless another job has added to it or replaced it
      // since.
      if (files.size() == 1 && hasNoRows(files.get(0))) {
        Object spec = Scala.seq(List.of(specOf(values)));
        Scala.call(catalog(), "dropPartitions", table.identifier(), spec, true, false, true);
        files.get(0).delete();
        if (directory.list().isEmpty()) {
          directory.delete();
        }
      }
    }
  }

  private static boolean hasNoRows(Place file) throws IOException {
    try (TulipFile opened = TulipFile.open(file)) {
      return opened.blocks().isEmpty();
    }
  }

  private static History merged(History history, io.tulip.core.schema.StructType given) {
    var columns = NewColumns.of(Widening.of(history.columns(), given), given).all();
    return Evolution.IN_SQL.apply(history, new LoggingSchema(history.name(), columns, Map.of()));
  }

  private boolean isNamed(List<String> values) {
    return fixed.keySet().stream()
        .allMatch(key -> values.get(keys().indexOf(key)).equals(fixedValue(key)));
  }

  private String fixedValue(String key) {
    String given = fixed.get(key);
    return RowPlan.nameOf(
        given == null
            ? null
            : PartitionSpelling.of(spark, table).spell(keys().indexOf(key), given));
  }

  private List<String> valuesOf(CatalogTablePartition partition) {
    return Stream.of(table.partitionSchema().fieldNames())
        .map(key -> HiveStorage.valueOf(partition, key))
        .toList();
  }

  private scala.collection.immutable.Map<String, String> specOf(List<String> values) {
    Map<String, String> spec = new HashMap<>();
    for (String key : table.partitionSchema().fieldNames()) {
      spec.put(key, values.get(spec.size()));
    }
    return Scala.map(spec);
  }

  private List<String> keys() {
    return HiveStorage.partitionKeys(table);
  }

  private SessionCatalog catalog() {
    return spark.sessionState().catalog();
  }
}
