package io.tulip.trino.split;

import static java.util.Objects.requireNonNull;

import io.airlift.slice.SizeOf;
import io.trino.plugin.hive.HiveColumnHandle;
import io.trino.plugin.hive.HivePartitionManager;
import io.trino.plugin.hive.util.HiveUtil;
import io.trino.spi.SplitWeight;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.predicate.TupleDomain;
import io.tulip.trino.storage.ListedFile;
import io.tulip.trino.table.TulipTableHandle;
import java.util.Optional;
import java.util.OptionalInt;

/** The blocks that start in a range of a file. */
public record TulipSplit(
    ListedFile file,
    String partition,
    long start,
    long end,
    SplitWeight weight,
    Optional<String> affinity)
    implements ConnectorSplit {
  // About what this and its file take, less their strings.
  private static final int OWN_BYTES = 128;

  /** The value of a partition key or a hidden column, which is the same in every row. */
  public NullableValue valueOf(HiveColumnHandle column, TulipTableHandle table) {
    if (column.isPartitionKey()) {
      return requireNonNull(
          HivePartitionManager.parsePartition(
                  table.name(), partition, table.hive().getPartitionColumns())
              .getKeys()
              .get(column));
    }
    return HiveUtil.getPrefilledColumnValue(
        column,
        null,
        file.path(),
        OptionalInt.empty(),
        file.length(),
        file.modifiedMillis(),
        partition);
  }

  /** Whether those values meet a condition. It says nothing of the files' own columns. */
  public boolean meets(TupleDomain<? extends ColumnHandle> condition, TulipTableHandle table) {
    return !condition.isNone()
        && condition.getDomains().orElseThrow().entrySet().stream()
            .allMatch(
                test ->
                    !(test.getKey() instanceof HiveColumnHandle column)
                        || test.getValue()
                            .includesNullableValue(valueOf(column, table).getValue()));
  }

  @Override
  public SplitWeight getSplitWeight() {
    return weight;
  }

  @Override
  public Optional<String> getAffinityKey() {
    return affinity;
  }

  @Override
  public long getRetainedSizeInBytes() {
    return OWN_BYTES
        + SizeOf.estimatedSizeOf(file.path())
        + SizeOf.estimatedSizeOf(partition)
        + SizeOf.sizeOf(affinity, SizeOf::estimatedSizeOf);
  }
}
