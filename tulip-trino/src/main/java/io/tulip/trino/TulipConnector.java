package io.tulip.trino;

import com.google.inject.Injector;
import com.google.inject.Key;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.cache.SplitAffinityProvider;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorPageSourceProvider;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorSplitManager;
import io.trino.plugin.hive.ForHiveSplitManager;
import io.trino.plugin.hive.HiveConfig;
import io.trino.plugin.hive.HiveConnector;
import io.trino.plugin.hive.HivePartitionManager;
import io.trino.plugin.hive.HiveTransactionManager;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.transaction.IsolationLevel;
import io.tulip.trino.metadata.TulipMetadata;
import io.tulip.trino.scan.TulipPageSourceProvider;
import io.tulip.trino.split.TulipSplitManager;
import io.tulip.trino.storage.TulipFiles;
import io.tulip.trino.table.Partitions;
import java.util.List;
import java.util.concurrent.ExecutorService;

/** Shares a Hive connector's transactions, settings and access control, and nothing that writes. */
final class TulipConnector implements Connector {
  private final ClassLoader classLoader = getClass().getClassLoader();
  private final HiveConnector hive;
  private final HiveTransactionManager transactions;
  private final TulipFiles files;
  private final Partitions partitions;
  private final TulipSplitManager splits;

  TulipConnector(HiveConnector hive) {
    this.hive = hive;
    Injector parts = hive.getInjector();
    transactions = parts.getInstance(HiveTransactionManager.class);
    files = new TulipFiles(parts.getInstance(TrinoFileSystemFactory.class));
    partitions =
        new Partitions(
            parts.getInstance(HivePartitionManager.class),
            parts.getInstance(HiveConfig.class).getMaxPartitionsPerScan());
    splits =
        new TulipSplitManager(
            transactions,
            partitions,
            files,
            parts.getInstance(SplitAffinityProvider.class),
            parts.getInstance(Key.get(ExecutorService.class, ForHiveSplitManager.class)));
  }

  @Override
  public ConnectorMetadata getMetadata(
      ConnectorSession session, ConnectorTransactionHandle transaction) {
    return new ClassLoaderSafeConnectorMetadata(
        new TulipMetadata(
            transactions.get(transaction, session.getIdentity()), partitions, splits, files),
        classLoader);
  }

  @Override
  public ConnectorSplitManager getSplitManager() {
    return new ClassLoaderSafeConnectorSplitManager(splits, classLoader);
  }

  @Override
  public ConnectorPageSourceProvider getPageSourceProvider() {
    return new ClassLoaderSafeConnectorPageSourceProvider(
        new TulipPageSourceProvider(files), classLoader);
  }

  @Override
  public ConnectorAccessControl getAccessControl() {
    return hive.getAccessControl();
  }

  @Override
  public List<PropertyMetadata<?>> getSessionProperties() {
    return hive.getSessionProperties();
  }

  @Override
  public List<PropertyMetadata<?>> getSchemaProperties() {
    return hive.getSchemaProperties();
  }

  @Override
  public List<PropertyMetadata<?>> getTableProperties() {
    return hive.getTableProperties();
  }

  @Override
  public ConnectorTransactionHandle beginTransaction(
      IsolationLevel isolation, boolean readOnly, boolean autoCommit) {
    return hive.beginTransaction(isolation, readOnly, autoCommit);
  }

  @Override
  public void commit(ConnectorTransactionHandle transaction) {
    hive.commit(transaction);
  }

  @Override
  public void rollback(ConnectorTransactionHandle transaction) {
    hive.rollback(transaction);
  }

  @Override
  public void shutdown() {
    hive.shutdown();
  }
}
