package io.tulip.it.hive;

import org.junit.jupiter.api.extension.RegisterExtension;

/** The listener by itself, as for a client that does not run the hook. */
class ListenerIT extends EmbeddedDdlContract {
  @RegisterExtension static final TestHive hive = new TestHive(ONLY_THE_LISTENER);

  @Override
  TestHive hive() {
    return hive;
  }
}
