package io.tulip.trino.table;

import io.trino.plugin.hive.HiveErrorCode;
import io.trino.plugin.hive.HiveTableHandle;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.SchemaTableName;
import io.tulip.core.TulipException;
import io.tulip.core.schema.View;
import io.tulip.core.table.TulipProperties;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table as one query sees it.
 *
 * @param hive has the name, the partitions that are left, and the metastore's column list
 * @param properties the table's {@code tulip.*} ones when the query began, for every worker
 */
public record TulipTableHandle(
    HiveTableHandle hive, Map<String, String> properties, Pushdown pushdown)
    implements ConnectorTableHandle {
  /** Fails if a property has a bad value. */
  public static TulipTableHandle of(HiveTableHandle stored) {
    Map<String, String> parameters = stored.getTableParameters().orElseThrow();
    // Without buckets: Trino would find each one by its file's name, which compaction changes.
    var hive =
        new HiveTableHandle(
            stored.getSchemaName(),
            stored.getTableName(),
            parameters,
            stored.getPartitionColumns(),
            stored.getDataColumns(),
            Optional.empty());
    Map<String, String> properties = new HashMap<>(parameters);
    properties.keySet().removeIf(key -> !TulipProperties.isTulips(key));
    var table = new TulipTableHandle(hive, Map.copyOf(properties), Pushdown.NONE);
    try {
      var unusedView = table.view();
      var unusedPolicy = table.skipsCorrupt();
    } catch (TulipException e) {
      throw new TrinoException(
          HiveErrorCode.HIVE_INVALID_METADATA, e.in(table.settings().place()).getMessage(), e);
    }
    return table;
  }

  public SchemaTableName name() {
    return hive.getSchemaTableName();
  }

  /** The columns. The metastore's list counts only in a table without a history. */
  public View view() {
    return settings()
        .historyView()
        .orElseGet(() -> View.byName("columns", TrinoTypes.structOf(hive.getDataColumns())));
  }

  public boolean isOneRow() {
    return pushdown.isOneRow();
  }

  public boolean skipsCorrupt() {
    return settings().skipsCorrupt();
  }

  public TulipTableHandle with(HiveTableHandle other) {
    return new TulipTableHandle(other, properties, pushdown);
  }

  public TulipTableHandle with(Pushdown other) {
    return new TulipTableHandle(hive, properties, other);
  }

  /** For EXPLAIN. */
  @Override
  public String toString() {
    List<String> parts = new ArrayList<>(List.of(hive.toString()));
    pushdown
        .domains()
        .getDomains()
        .filter(domains -> !domains.isEmpty())
        .ifPresent(domains -> parts.add("searched by " + domains.keySet()));
    pushdown.likes().forEach(like -> parts.add("like on " + like.column()));
    pushdown.top().ifPresent(top -> parts.add("first " + top.limit() + " by " + top.column()));
    if (isOneRow()) {
      parts.add("totals from bounds");
    }
    return String.join(" ", parts);
  }

  private TulipProperties settings() {
    return new TulipProperties(key -> key.equals("name") ? name().toString() : properties.get(key));
  }
}
