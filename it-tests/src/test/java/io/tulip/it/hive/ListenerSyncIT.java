package io.tulip.it.hive;

import org.junit.jupiter.api.extension.RegisterExtension;

class ListenerSyncIT extends SyncContract {
  @RegisterExtension static final TestHive hive = new TestHive(ListenerContract.MANAGED_TABLES);

  @Override
  TestHive hive() {
    return hive;
  }
}
