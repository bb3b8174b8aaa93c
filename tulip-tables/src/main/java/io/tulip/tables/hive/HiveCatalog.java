package io.tulip.tables.hive;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.tables.catalog.Catalog;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;

/**
 * The tables of a Hive, reached by SQL alone. It needs a JDBC driver, and no other part of Hive.
 */
public final class HiveCatalog implements Catalog {
  private final HiveSession hive;

  public HiveCatalog(Connection connection) {
    hive = new HiveSession(connection);
  }

  @Override
  public Optional<CatalogTable> find(TableName name) throws IOException {
    String database = name.database() == null ? "" : " IN " + Sql.name(name.database());
    boolean exists =
        hive.rows("SHOW TABLES" + database).stream()
            .anyMatch(row -> row.get(0).equalsIgnoreCase(name.table()));
    return exists ? Optional.of(new HiveTable(hive, name)) : Optional.empty();
  }

  @Override
  public CatalogTable create(TableName name, View view, List<String> partitionKeys)
      throws IOException {
    CreateTable create = new CreateTable(view);
    create.named(name);
    create.neverTransactional();
    create.partitionedBy(
        new StructType(
            partitionKeys.stream().map(key -> Field.of(0, key, ScalarType.STRING)).toList()));
    for (String sql : create.statements(Engine.HIVE)) {
      GuardedStatement.execute(hive, sql);
    }
    return new HiveTable(hive, name);
  }
}
