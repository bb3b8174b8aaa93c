package io.tulip.serde;

import io.tulip.core.TulipException;
import io.tulip.core.schema.View;
import io.tulip.core.table.TulipProperties;
import io.tulip.serde.metastore.HookAttachment;
import io.tulip.serde.row.FileRow;
import io.tulip.serde.row.Inspectors;
import io.tulip.serde.row.RowDeserializer;
import io.tulip.serde.row.RowSerializer;
import io.tulip.serde.row.Temporals;
import io.tulip.serde.row.UnwrittenRow;
import io.tulip.serde.table.HiveVersion;
import io.tulip.serde.table.TableProperties;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeSpec;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Turns Hive's rows into Tulip rows, and reads Tulip files and bare rows as the table's columns.
 *
 * <p>It calls no {@code super} and uses no inherited field, because Hive 2.3's base class has
 * neither. It names no schema property, because a partition's own properties never matter.
 */
@SerDeSpec(schemaProps = {})
public final class TulipSerDe extends AbstractSerDe {
  private final SerDeStats stats = new SerDeStats();
  private TableProperties table = new TableProperties(new Properties());
  private Temporals temporals = Temporals.ENGINE;
  private boolean isGuarded;
  private @Nullable ObjectInspector inspector;
  private @Nullable RowDeserializer deserializer;
  private @Nullable RowSerializer serializer;
  private @Nullable UnwrittenRow unwritten;

  /** When Spark infers a new table's columns, it hides the cause of any mere exception. */
  private static final class NoColumns extends Error {
    private static final long serialVersionUID = 1;

    NoColumns(SerDeException cause) {
      super(cause.getMessage(), cause);
    }
  }

  @Override
  public void initialize(
      @Nullable Configuration conf, Properties tableProperties, @Nullable Properties partition)
      throws SerDeException {
    HookAttachment.attach();
    isGuarded = conf == null || HookAttachment.guardsDdl(conf);
    EngineSetup.runAll();
    table = new TableProperties(tableProperties);
    temporals = Temporals.ofTable(conf);
    deserializer = null;
    serializer = null;
    try {
      inspector = Inspectors.of(table.view());
    } catch (TulipException e) {
      if (HiveVersion.IS_2 && !table.hasStoredColumns()) {
        throw new NoColumns(failure(e));
      }
      if (table.isBeingCreated()) {
        throw failure(e);
      }
      // Failing here would lose the message, and block the ALTER or DROP that is the way out.
      // The first row that is read or written fails instead.
      inspector = Inspectors.of(table.storedColumns());
    }
  }

  /** Hive 2.3's form, by which Spark passes a partition's properties over the table's. */
  public void initialize(@Nullable Configuration conf, Properties properties)
      throws SerDeException {
    initialize(conf, TableProperties.withoutPartition(properties), null);
  }

  @Override
  public ObjectInspector getObjectInspector() throws SerDeException {
    if (inspector == null) {
      throw new SerDeException("the Tulip SerDe is not initialized");
    }
    return inspector;
  }

  /** Takes a {@link FileRow} or a bare row in a {@link BytesWritable}. */
  @Override
  public @Nullable Object deserialize(Writable row) throws SerDeException {
    try {
      if (deserializer == null) {
        deserializer = new RowDeserializer(table, temporals);
      }
      stats.setRawDataSize(row instanceof BytesWritable bytes ? bytes.getLength() : 0);
      return deserializer.deserialize(row);
    } catch (TulipException e) {
      throw failure(e);
    } catch (IOException e) {
      throw new SerDeException(e);
    }
  }

  /** The result is a bare row, and holds until the next call or until the row changes. */
  @Override
  public Writable serialize(Object row, ObjectInspector rowInspector) throws SerDeException {
    try {
      if (serializer == null || !serializer.isFor(rowInspector)) {
        serializer = new RowSerializer(writableView().columns(), rowInspector, temporals);
        unwritten = table.writesTulipFiles() ? new UnwrittenRow(serializer, table.place()) : null;
      }
      if (unwritten != null) {
        return unwritten.set(row);
      }
      BytesWritable bytes = serializer.serialize(row);
      stats.setRawDataSize(bytes.getLength());
      return bytes;
    } catch (TulipException e) {
      throw failure(e);
    }
  }

  /** Hive asks as it sets up a write, so this can refuse even an overwrite with no rows. */
  @Override
  public Class<? extends Writable> getSerializedClass() {
    writableView();
    return BytesWritable.class;
  }

  @Override
  public SerDeStats getSerDeStats() {
    return stats;
  }

  /** Hive allows column DDL only for a SerDe that says yes. */
  @Override
  public boolean shouldStoreFieldsInMetastore(Map<String, String> tableParameters) {
    return true;
  }

  private View writableView() {
    View view = table.writableView();
    if (view.isByName() && !isGuarded && !table.matchesByName() && !table.isBeingCreated()) {
      throw new TulipException(
              "it has no history, and nothing here would give it one, so a column that is dropped and added again would show its old values")
          .withRemedy(
              "Append %s to hive.exec.pre.hooks, give the table a history with `tulip table sync`, or accept that with '%s' = 'name'"
                  .formatted(HookAttachment.HOOK, TulipProperties.MATCH))
          .in(table.place());
    }
    return view;
  }

  private SerDeException failure(TulipException cause) {
    return new SerDeException(cause.in(table.place()).getMessage(), cause);
  }
}
