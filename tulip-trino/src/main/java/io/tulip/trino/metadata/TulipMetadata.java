package io.tulip.trino.metadata;

import io.trino.metastore.Column;
import io.trino.metastore.Table;
import io.trino.plugin.hive.HiveColumnHandle;
import io.trino.plugin.hive.HiveErrorCode;
import io.trino.plugin.hive.HiveTableHandle;
import io.trino.plugin.hive.HiveTableProperties;
import io.trino.plugin.hive.TransactionalMetadata;
import io.trino.plugin.hive.util.HiveUtil;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.AggregateFunction;
import io.trino.spi.connector.AggregationApplicationResult;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTableProperties;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.connector.RelationColumnsMetadata;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.TableNotFoundException;
import io.trino.spi.connector.TopNApplicationResult;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.statistics.TableStatistics;
import io.tulip.core.file.TopRows;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Parallel;
import io.tulip.trino.split.TulipSplitManager;
import io.tulip.trino.storage.TulipFiles;
import io.tulip.trino.table.Formats;
import io.tulip.trino.table.Literals;
import io.tulip.trino.table.Partitions;
import io.tulip.trino.table.Pushdown;
import io.tulip.trino.table.TrinoTypes;
import io.tulip.trino.table.TulipColumnHandle;
import io.tulip.trino.table.TulipTableHandle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The Tulip tables of a metastore, for one transaction. */
public final class TulipMetadata extends HiveCatalogMetadata {
  private static final int METASTORE_REQUESTS = 8;

  private final Statistics statistics;
  private final Totals totals;

  public TulipMetadata(
      TransactionalMetadata hive,
      Partitions partitions,
      TulipSplitManager splits,
      TulipFiles files) {
    super(hive);
    statistics = new Statistics(hive, partitions, files);
    totals = new Totals(hive.getMetastore(), splits, files);
  }

  @Override
  public List<SchemaTableName> listTables(ConnectorSession session, Optional<String> schema) {
    try {
      return Parallel.map(METASTORE_REQUESTS, hive.listTables(session, schema), this::findTulip)
          .stream()
          .flatMap(Optional::stream)
          .map(Table::getSchemaTableName)
          .toList();
    } catch (IOException interrupted) {
      throw new UncheckedIOException(interrupted);
    }
  }

  @Override
  public Iterator<RelationColumnsMetadata> streamRelationColumns(
      ConnectorSession session,
      Optional<String> schema,
      UnaryOperator<Set<SchemaTableName>> shown) {
    List<RelationColumnsMetadata> tables = new ArrayList<>();
    for (SchemaTableName name : shown.apply(Set.copyOf(listTables(session, schema)))) {
      try {
        TulipTableHandle table = getTableHandle(session, name, Optional.empty(), Optional.empty());
        if (table != null) {
          tables.add(RelationColumnsMetadata.forTable(name, columnsOf(table)));
        }
      } catch (TrinoException unreadable) {
        // One broken table must not hide the others. Reading it gives the cause.
      }
    }
    return tables.iterator();
  }

  @Override
  public @Nullable TulipTableHandle getTableHandle(
      ConnectorSession session,
      SchemaTableName name,
      Optional<ConnectorTableVersion> start,
      Optional<ConnectorTableVersion> end) {
    find(name).ifPresent(Formats::requireTulip);
    var stored = (HiveTableHandle) hive.getTableHandle(session, name, start, end);
    return stored == null ? null : TulipTableHandle.of(stored);
  }

  @Override
  public SchemaTableName getTableName(ConnectorSession session, ConnectorTableHandle table) {
    return ((TulipTableHandle) table).name();
  }

  @Override
  public ConnectorTableMetadata getTableMetadata(
      ConnectorSession session, ConnectorTableHandle handle) {
    var table = (TulipTableHandle) handle;
    Table stored = find(table.name()).orElseThrow(() -> new TableNotFoundException(table.name()));
    Map<String, Object> properties = new HashMap<>();
    properties.put(
        HiveTableProperties.EXTERNAL_LOCATION_PROPERTY, stored.getStorage().getLocation());
    List<String> keys = stored.getPartitionColumns().stream().map(Column::getName).toList();
    if (!keys.isEmpty()) {
      properties.put(HiveTableProperties.PARTITIONED_BY_PROPERTY, keys);
    }
    return new ConnectorTableMetadata(
        table.name(),
        columnsOf(table),
        properties,
        Optional.ofNullable(stored.getParameters().get(Table.TABLE_COMMENT)));
  }

  @Override
  public Map<String, ColumnHandle> getColumnHandles(
      ConnectorSession session, ConnectorTableHandle handle) {
    var table = (TulipTableHandle) handle;
    Map<String, ColumnHandle> columns = new LinkedHashMap<>();
    for (Field column : table.view().columns().fields()) {
      columns.put(column.key(), TulipColumnHandle.of(column));
    }
    for (HiveColumnHandle column : constantColumns(table)) {
      if (columns.put(column.getName(), column) != null) {
        throw new TrinoException(
            HiveErrorCode.HIVE_INVALID_METADATA,
            "The history of %s has a column with the name of its partition key %s; rename the column"
                .formatted(table.name(), column.getName()));
      }
    }
    return columns;
  }

  @Override
  public ColumnMetadata getColumnMetadata(
      ConnectorSession session, ConnectorTableHandle table, ColumnHandle column) {
    return column instanceof TulipColumnHandle own
        ? new ColumnMetadata(own.toString(), own.type())
        : ((HiveColumnHandle) column).getColumnMetadata();
  }

  @Override
  public ConnectorTableProperties getTableProperties(
      ConnectorSession session, ConnectorTableHandle handle) {
    var table = (TulipTableHandle) handle;
    return table.isOneRow()
        ? new ConnectorTableProperties()
        : hive.getTableProperties(session, table.hive());
  }

  @Override
  public Optional<Object> getInfo(ConnectorSession session, ConnectorTableHandle table) {
    return hive.getInfo(session, ((TulipTableHandle) table).hive());
  }

  @Override
  public void validateScan(ConnectorSession session, ConnectorTableHandle table) {
    hive.validateScan(session, ((TulipTableHandle) table).hive());
  }

  @Override
  public boolean allowSplittingReadIntoMultipleSubQueries(
      ConnectorSession session, ConnectorTableHandle table) {
    return true;
  }

  @Override
  public TableStatistics getTableStatistics(ConnectorSession session, ConnectorTableHandle table) {
    return statistics.of((TulipTableHandle) table, session);
  }

  @Override
  public Optional<ConstraintApplicationResult<ConnectorTableHandle>> applyFilter(
      ConnectorSession session, ConnectorTableHandle table, Constraint constraint) {
    return Conditions.push(constraint, (TulipTableHandle) table, hive, session);
  }

  @Override
  public Optional<ProjectionApplicationResult<ConnectorTableHandle>> applyProjection(
      ConnectorSession session,
      ConnectorTableHandle table,
      List<ConnectorExpression> projections,
      Map<String, ColumnHandle> columns) {
    return Projections.push(projections, columns, (TulipTableHandle) table);
  }

  @Override
  public Optional<TopNApplicationResult<ConnectorTableHandle>> applyTopN(
      ConnectorSession session,
      ConnectorTableHandle handle,
      long limit,
      List<SortItem> keys,
      Map<String, ColumnHandle> columns) {
    var table = (TulipTableHandle) handle;
    SortItem first = keys.get(0);
    // A row that Trino's filter then drops must not take the place of one that it would keep.
    if (!table.pushdown().equals(Pushdown.NONE)
        || limit < 1
        || limit > TopRows.MAX_LIMIT
        || !(columns.get(first.getName()) instanceof TulipColumnHandle key)
        || !Literals.areOrderedAlike(key.type())) {
      return Optional.empty();
    }
    var top = new Pushdown.Top(key, first.getSortOrder(), (int) limit);
    return Optional.of(
        new TopNApplicationResult<>(table.with(table.pushdown().withTop(top)), false, false));
  }

  @Override
  public Optional<AggregationApplicationResult<ConnectorTableHandle>> applyAggregation(
      ConnectorSession session,
      ConnectorTableHandle handle,
      List<AggregateFunction> aggregates,
      Map<String, ColumnHandle> columns,
      List<List<ColumnHandle>> groupingSets) {
    if (!groupingSets.equals(List.of(List.of()))) {
      return Optional.empty();
    }
    var table = (TulipTableHandle) handle;
    return totals
        .of(aggregates, columns, table, session)
        .map(
            values ->
                new AggregationApplicationResult<>(
                    table.with(Pushdown.ONE_ROW), values, List.of(), Map.of(), false));
  }

  private Optional<Table> find(SchemaTableName name) {
    return hive.getMetastore().getTable(name.getSchemaName(), name.getTableName());
  }

  private Optional<Table> findTulip(SchemaTableName name) {
    return find(name).filter(table -> Formats.isTulip(table.getStorage()));
  }

  private static List<ColumnMetadata> columnsOf(TulipTableHandle table) {
    Map<String, String> storedComments = new HashMap<>();
    for (HiveColumnHandle column : table.hive().getDataColumns()) {
      column.getComment().ifPresent(text -> storedComments.put(column.getName(), text));
    }
    View view = table.view();
    List<ColumnMetadata> columns = new ArrayList<>();
    for (Field column : view.columns().fields()) {
      String comment = view.isByName() ? storedComments.get(column.key()) : column.comment();
      columns.add(
          ColumnMetadata.builder()
              .setName(column.key())
              .setType(TrinoTypes.of(column))
              .setComment(Optional.ofNullable(comment))
              .build());
    }
    for (HiveColumnHandle column : constantColumns(table)) {
      columns.add(
          ColumnMetadata.builderFrom(column.getColumnMetadata())
              .setComment(column.getComment())
              .setExtraInfo(HiveUtil.columnExtraInfo(column.isPartitionKey()))
              .build());
    }
    return columns;
  }

  /** The partition keys and the hidden columns. */
  private static List<HiveColumnHandle> constantColumns(TulipTableHandle table) {
    List<HiveColumnHandle> columns = new ArrayList<>(table.hive().getPartitionColumns());
    if (!columns.isEmpty()) {
      columns.add(HiveColumnHandle.partitionColumnHandle());
    }
    columns.add(HiveColumnHandle.pathColumnHandle());
    columns.add(HiveColumnHandle.fileSizeColumnHandle());
    columns.add(HiveColumnHandle.fileModifiedTimeColumnHandle());
    return columns;
  }
}
