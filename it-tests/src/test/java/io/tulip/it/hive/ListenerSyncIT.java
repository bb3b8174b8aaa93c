package io.tulip.it.hive;

import org.junit.jupiter.api.extension.RegisterExtension;

/** The command names the hook for its own statement, so it runs although it is not automatic. */
class ListenerSyncIT extends SyncContract {
  @RegisterExtension static final TestHive hive = new TestHive(DdlContract.ONLY_THE_LISTENER);

  @Override
  TestHive hive() {
    return hive;
  }
}
