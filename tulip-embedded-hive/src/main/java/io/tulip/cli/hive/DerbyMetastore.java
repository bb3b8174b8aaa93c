package io.tulip.cli.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.derby.jdbc.EmbeddedDriver;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.model.MTable;
import org.datanucleus.api.jdo.JDOPersistenceManagerFactory;
import org.datanucleus.store.schema.SchemaAwareStoreManager;

/**
 * The metastore's database.
 *
 * <p>Hive's jars carry no schema script. Left to itself, the metastore creates each table when its
 * object mapper first needs it, but it also sends plain SQL to tables that may not exist by then,
 * such as PART_COL_STATS. So every mapped table is created before Hive starts.
 */
final class DerbyMetastore {
  private static final Pattern MAPPED_CLASS = Pattern.compile("<class name=\"(\\w+)\"");

  /** Derby reports a clean shutdown as an exception with this state. */
  private static final String SHUT_DOWN = "08006";

  private static final String NOT_RUNNING = "XJ004";

  private DerbyMetastore() {}

  static String url(Path database) {
    return "jdbc:derby:" + database;
  }

  static void createIfMissing(Warehouse warehouse) throws IOException {
    if (Files.exists(warehouse.metastore())) {
      return;
    }
    // Built aside and then moved, so that an interrupted start leaves no half-made schema.
    Path draft = warehouse.scratch().resolve("metastore");
    var factory =
        (JDOPersistenceManagerFactory)
            JDOPersistenceManagerFactory.getPersistenceManagerFactory(mapperSettings(draft));
    try {
      var store = (SchemaAwareStoreManager) factory.getNucleusContext().getStoreManager();
      store.createSchemaForClasses(mappedClasses(), new Properties());
    } finally {
      factory.close();
    }
    shutDown(draft);
    Files.move(draft, warehouse.metastore());
  }

  static void shutDown(Path database) throws IOException {
    try {
      new EmbeddedDriver().connect(url(database) + ";shutdown=true", new Properties());
    } catch (SQLException e) {
      if (!SHUT_DOWN.equals(e.getSQLState()) && !NOT_RUNNING.equals(e.getSQLState())) {
        throw new IOException("cannot shut down the metastore in " + database, e);
      }
    }
  }

  /** The metastore's own settings, since they decide how tables and columns are named. */
  private static Map<String, String> mapperSettings(Path database) {
    Configuration metastore = MetastoreConf.newMetastoreConf();
    Map<String, String> settings = new HashMap<>();
    for (ConfVars setting : MetastoreConf.dataNucleusAndJdoConfs) {
      settings.put(setting.getVarname(), MetastoreConf.getAsString(metastore, setting));
    }
    settings.put(ConfVars.CONNECT_URL_KEY.getVarname(), url(database) + ";create=true");
    settings.put(ConfVars.AUTO_CREATE_ALL.getVarname(), "true");
    settings.put(ConfVars.CONNECTION_POOLING_TYPE.getVarname(), "None");
    return settings;
  }

  private static Set<String> mappedClasses() throws IOException {
    try (InputStream mapping = requireNonNull(MTable.class.getResourceAsStream("/package.jdo"))) {
      return MAPPED_CLASS
          .matcher(new String(mapping.readAllBytes(), UTF_8))
          .results()
          .map(match -> MTable.class.getPackageName() + "." + match.group(1))
          .collect(toSet());
    }
  }
}
