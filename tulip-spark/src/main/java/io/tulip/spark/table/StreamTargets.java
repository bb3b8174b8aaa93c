package io.tulip.spark.table;

import io.tulip.spark.interop.Scala;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.connector.catalog.CatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.v2.V2SessionCatalog;

/**
 * Spark's own catalog, except that its Tulip tables take streams. {@code writeStream.toTable} asks
 * the catalog directly, where no rule of an extension is heard, and refuses every Hive table.
 */
final class StreamTargets extends V2SessionCatalog {
  private static final String FIELD = "defaultSessionCatalog";

  private final SparkSession spark;

  private StreamTargets(SparkSession spark) {
    super(spark.sessionState().catalog());
    this.spark = spark;
  }

  /**
   * Not by Spark's setting for this, which belongs to the user, and often names Iceberg's catalog.
   */
  static void install(SparkSession spark) {
    Object catalogs = Scala.call(spark.sessionState(), "catalogManager");
    try {
      java.lang.reflect.Field field = catalogs.getClass().getDeclaredField(FIELD);
      field.setAccessible(true);
      if (field.get(catalogs).getClass() == V2SessionCatalog.class) {
        StreamTargets targets = new StreamTargets(spark);
        field.set(catalogs, targets);
        if (Scala.call(catalogs, "v2SessionCatalog") instanceof CatalogExtension users) {
          users.setDelegateCatalog(targets);
        }
      }
    } catch (ReflectiveOperationException vendorsOwn) {
      // Then toTable is refused, as it is for any Hive table.
    }
  }

  @Override
  public Table loadTable(Identifier name) {
    Table table = super.loadTable(name);
    return (table instanceof V1Table stored && TableWrites.takesColumns(stored.v1Table()))
        ? new Streamed(stored.v1Table())
        : table;
  }

  /** To all but a stream, it is the table that Spark knows. */
  private final class Streamed extends V1Table implements SupportsWrite {
    private static final long serialVersionUID = 1;

    Streamed(CatalogTable table) {
      super(table);
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.STREAMING_WRITE);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
      return new TableWrite(spark, ExistingTarget.following(spark, v1Table()), info);
    }
  }
}
