package io.tulip.it.hive;

import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The listener in a metastore process of its own, behind the hook. */
class ListenerRemoteIT extends DdlContract {
  @Order(1)
  @RegisterExtension
  static final RemoteMetastore metastore = new RemoteMetastore(MANAGED_TABLES);

  @Order(2)
  @RegisterExtension
  static final TestHive hive = new TestHive(metastore.clientSettings());

  @Override
  TestHive hive() {
    return hive;
  }
}
