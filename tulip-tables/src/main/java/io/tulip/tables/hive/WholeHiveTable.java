package io.tulip.tables.hive;

import io.tulip.core.TulipException;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Place;
import io.tulip.core.table.TulipProperties;
import io.tulip.hadoop.Locations;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.catalog.PartitionNames;
import io.tulip.tables.catalog.Purges;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.catalog.WholeTable;
import java.io.IOException;
import java.sql.Connection;
import java.util.List;
import java.util.Map;

/** A {@link WholeTable} that is reached by SQL. */
public final class WholeHiveTable implements WholeTable {
  private final HiveSession hive;
  private final TableName name;
  private final TableState state;
  private final HivePartitions partitions;

  public WholeHiveTable(Connection connection, TableName name) throws IOException {
    hive = new HiveSession(connection);
    this.name = name;
    state = TableState.load(hive, name);
    partitions =
        new HivePartitions(hive, name, List.copyOf(state.description().partitionTypes().keySet()));
    if (!state.description().holdsTulipFiles() || state.description().isTransactional()) {
      throw new TulipException(
              state.description().isTransactional()
                  ? "it is transactional, so only Hive may change its files"
                  : "it holds bare rows, and not Tulip files")
          .withRemedy("Write it again with INSERT OVERWRITE")
          .in("table " + name);
    }
  }

  @Override
  public TulipProperties properties() {
    return state.tulip();
  }

  @Override
  public View view() {
    return state.view();
  }

  @Override
  public StructType partitionColumns() {
    return state.partitionColumns();
  }

  @Override
  public boolean isBucketed() {
    return state.description().isBucketed();
  }

  @Override
  public boolean isSorted() {
    return state.description().isSorted();
  }

  @Override
  public Place directory() throws IOException {
    return state.directory();
  }

  @Override
  public List<List<String>> partitions() throws IOException {
    return partitions.all();
  }

  @Override
  public Part partition(List<String> values) throws IOException {
    return new HivePart(
        values, values.isEmpty() ? state.description() : partitions.describe(values));
  }

  @Override
  public CatalogTable asTarget() throws IOException {
    return new HiveTable(hive, state);
  }

  @Override
  public Purges purges() {
    return state.purges();
  }

  @Override
  public void notePurges(Purges purges) throws IOException {
    GuardedStatement.execute(
        hive,
        "ALTER TABLE %s SET TBLPROPERTIES %s"
            .formatted(
                Sql.name(name), Sql.properties(Map.of(TulipProperties.PURGED, purges.toString()))));
  }

  @Override
  public WholeTable lookUpAgain() throws IOException {
    return new WholeHiveTable(hive.connection(), name);
  }

  @Override
  public String toString() {
    return name.toString();
  }

  private final class HivePart implements Part {
    private final List<String> values;
    private final String location;
    private final boolean holdsTulipFiles;

    HivePart(List<String> values, Description description) {
      this.values = values;
      location = description.location();
      holdsTulipFiles = description.holdsTulipFiles();
    }

    @Override
    public Place directory() throws IOException {
      return Locations.place(location);
    }

    @Override
    public boolean holdsTulipFiles() {
      return holdsTulipFiles;
    }

    @Override
    public void forgetStatistics() throws IOException {
      noteRows(-1);
    }

    @Override
    public void noteRows(long rows) throws IOException {
      hive.execute("ALTER TABLE " + partitions.subject(values) + HivePartition.estimate(rows));
    }

    @Override
    public String toString() {
      return PartitionNames.title(name.toString(), partitions.keys(), values);
    }
  }
}
