package io.tulip.serde;

import io.tulip.core.Internal;
import java.util.List;
import java.util.ServiceLoader;

/** A service by which an engine learns that a statement uses a Tulip table, before it runs. */
@Internal
public abstract class EngineSetup {
  /** Apart, since the engines' classes extend the outer one. */
  private static final class Engines {
    static final List<EngineSetup> ALL =
        ServiceLoader.load(EngineSetup.class, EngineSetup.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
  }

  /** Is called often. Does nothing outside that engine. */
  protected abstract void run();

  static void runAll() {
    Engines.ALL.forEach(EngineSetup::run);
  }
}
