package io.tulip.cli.hive;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.hive.jdbc.HiveConnection;

/** A HiveServer2. */
public final class RemoteHive implements Hive {
  // Without a host, the driver would start a Hive of its own in the current directory.
  private static final Pattern URL_WITH_HOST = Pattern.compile("jdbc:hive2://[^/;?#:].*");

  private final String url;

  public RemoteHive(String url) {
    if (!URL_WITH_HOST.matcher(url).matches()) {
      throw new IllegalArgumentException("expected jdbc:hive2://HOST[:PORT][/DATABASE]");
    }
    this.url = url;
  }

  @Override
  public Connection connect() throws SQLException {
    var properties = new Properties();
    properties.setProperty("hiveconf:" + HiveSettings.QUALIFY_COLUMN_LABELS, "false");
    try {
      return new HiveConnection(url, properties);
    } catch (SQLException | IllegalArgumentException e) {
      // Only the host and port: the rest of the URL may hold a password.
      String server = url.replaceFirst("jdbc:hive2://([^/;?#]*).*", "$1");
      String reason = RootCause.message(e).replace(url, server);
      var failure = new SQLException("cannot connect to " + server + ": " + reason);
      failure.addSuppressed(e);
      throw failure;
    }
  }

  @Override
  public Optional<Path> promptHistory() {
    return Optional.empty();
  }

  @Override
  public void close() {
    // Only its connections hold anything.
  }
}
