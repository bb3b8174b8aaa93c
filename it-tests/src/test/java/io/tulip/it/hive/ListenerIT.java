package io.tulip.it.hive;

import org.junit.jupiter.api.extension.RegisterExtension;

/** The listener in an embedded metastore, as {@code tulip sql} has it. */
class ListenerIT extends ListenerContract {
  @RegisterExtension static final TestHive hive = new TestHive(MANAGED_TABLES);

  @Override
  TestHive hive() {
    return hive;
  }
}
