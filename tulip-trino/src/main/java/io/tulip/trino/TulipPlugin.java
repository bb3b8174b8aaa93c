package io.tulip.trino;

import io.trino.plugin.hive.HiveConnector;
import io.trino.plugin.hive.HiveConnectorFactory;
import io.trino.spi.Plugin;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import java.util.List;
import java.util.Map;

/** Adds {@code connector.name=tulip}. */
public final class TulipPlugin implements Plugin {
  @Override
  public Iterable<ConnectorFactory> getConnectorFactories() {
    return List.of(new Factory());
  }

  private static final class Factory implements ConnectorFactory {
    @Override
    public String getName() {
      return "tulip";
    }

    /** Hive's factory refuses unknown settings, and any other Trino than it was built for. */
    @Override
    public Connector create(String catalog, Map<String, String> config, ConnectorContext context) {
      return new TulipConnector(
          (HiveConnector) new HiveConnectorFactory().create(catalog, config, context));
    }
  }
}
