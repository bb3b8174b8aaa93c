package io.tulip.trino.split;

import io.airlift.units.DataSize;
import io.trino.filesystem.cache.SplitAffinityProvider;
import io.trino.metastore.HivePartition;
import io.trino.plugin.hive.HivePartitionManager;
import io.trino.plugin.hive.HiveSessionProperties;
import io.trino.plugin.hive.HiveTransactionManager;
import io.trino.plugin.hive.metastore.SemiTransactionalHiveMetastore;
import io.trino.plugin.hive.util.SizeBasedSplitWeightProvider;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.connector.FixedSplitSource;
import io.trino.spi.predicate.TupleDomain;
import io.tulip.core.storage.Parallel;
import io.tulip.trino.storage.ListedFile;
import io.tulip.trino.storage.TulipFiles;
import io.tulip.trino.table.Partitions;
import io.tulip.trino.table.TulipTableHandle;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Lists a table's partitions, a few at a time, as Trino asks for more splits. */
public final class TulipSplitManager implements ConnectorSplitManager {
  // Few at first, so that a query with a LIMIT waits for few.
  private static final int FIRST_PARTITIONS = 8;
  private static final int MAX_PARTITIONS = 128;

  private final HiveTransactionManager transactions;
  private final Partitions partitions;
  private final TulipFiles files;
  private final SplitAffinityProvider affinity;
  private final Executor executor;

  public TulipSplitManager(
      HiveTransactionManager transactions,
      Partitions partitions,
      TulipFiles files,
      SplitAffinityProvider affinity,
      Executor executor) {
    this.transactions = transactions;
    this.partitions = partitions;
    this.files = files;
    this.affinity = affinity;
    this.executor = executor;
  }

  @Override
  public ConnectorSplitSource getSplits(
      ConnectorTransactionHandle transaction,
      ConnectorSession session,
      ConnectorTableHandle handle,
      Set<ColumnHandle> dynamicFilterColumns,
      Constraint constraint) {
    var table = (TulipTableHandle) handle;
    return table.isOneRow()
        ? new FixedSplitSource(new OneRowSplit())
        : new Source(
            table, transactions.get(transaction, session.getIdentity()).getMetastore(), session);
  }

  /** No more than this many of a scan's splits, for the planner. */
  public List<TulipSplit> first(
      int most,
      TulipTableHandle table,
      SemiTransactionalHiveMetastore metastore,
      ConnectorSession session) {
    List<TulipSplit> first = new ArrayList<>();
    try (Source source = new Source(table, metastore, session)) {
      while (first.size() < most && !source.isFinished()) {
        first.addAll(source.take(most - first.size(), TupleDomain.all()));
      }
    }
    return first;
  }

  /** Trino asks for a batch only when it has the last. */
  private final class Source implements ConnectorSplitSource {
    private final TulipTableHandle table;
    private final SemiTransactionalHiveMetastore metastore;
    private final ConnectorSession session;
    private final Iterator<HivePartition> unlisted;
    private final Queue<TulipSplit> ready = new ArrayDeque<>();
    private int listed;
    private volatile boolean isFinished;

    Source(
        TulipTableHandle table,
        SemiTransactionalHiveMetastore metastore,
        ConnectorSession session) {
      this.table = table;
      this.metastore = metastore;
      this.session = session;
      unlisted = partitions.of(table, metastore, session);
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(
        int most, DynamicFilterSnapshot dynamicFilter) {
      return CompletableFuture.supplyAsync(
          () -> List.copyOf(take(most, dynamicFilter.currentPredicate())), executor);
    }

    @Override
    public long getRequestedDynamicFilterWaitTimeoutMillis() {
      return HiveSessionProperties.getDynamicFilteringWaitTimeout(session).toMillis();
    }

    @Override
    public boolean isFinished() {
      return isFinished;
    }

    @Override
    public void close() {
      isFinished = true;
    }

    private synchronized List<TulipSplit> take(int most, TupleDomain<ColumnHandle> joined) {
      if (ready.isEmpty()) {
        list(nextPartitions(joined));
      }
      List<TulipSplit> batch = new ArrayList<>();
      while (batch.size() < most && !ready.isEmpty()) {
        TulipSplit split = ready.remove();
        if (split.meets(joined, table)
            && split.meets(table.hive().getCompactEffectivePredicate(), table)) {
          batch.add(split);
        }
      }
      if (ready.isEmpty() && !unlisted.hasNext()) {
        isFinished = true;
      }
      return batch;
    }

    private List<HivePartition> nextPartitions(TupleDomain<ColumnHandle> joined) {
      List<HivePartition> next = new ArrayList<>();
      int most = Math.clamp(listed, FIRST_PARTITIONS, MAX_PARTITIONS);
      while (next.size() < most && unlisted.hasNext()) {
        HivePartition partition = unlisted.next();
        if (HivePartitionManager.partitionMatches(
            table.hive().getPartitionColumns(), joined, partition)) {
          next.add(partition);
        }
      }
      listed += next.size();
      partitions.requireWithinLimit(listed, table);
      return next;
    }

    private void list(List<HivePartition> some) {
      List<Partitions.Located> located = Partitions.locate(some, table, metastore);
      try {
        Parallel.map(Parallel.REQUESTS, located, this::splitsOf).forEach(ready::addAll);
      } catch (IOException e) {
        throw TulipFiles.failure(e, table.name());
      }
    }

    /** A file's splits are of one size, so that none is left to finish alone. */
    private List<TulipSplit> splitsOf(Partitions.Located partition) {
      DataSize most = HiveSessionProperties.getMaxSplitSize(session);
      var weights =
          new SizeBasedSplitWeightProvider(
              HiveSessionProperties.getMinimumAssignedSplitWeight(session), most);
      List<TulipSplit> splits = new ArrayList<>();
      for (ListedFile file : files.list(partition.directory(), session)) {
        long count = Math.ceilDiv(file.length(), most.toBytes());
        long size = Math.ceilDiv(file.length(), Math.max(1, count));
        for (long start = 0; start < file.length(); start += size) {
          splits.add(
              new TulipSplit(
                  file,
                  partition.name(),
                  start,
                  start + size,
                  weights.weightForSplitSizeInBytes(size),
                  affinity.getKey(file.path(), start, size)));
        }
      }
      return splits;
    }
  }
}
