package io.tulip.cli.hive;

import java.io.Closeable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** A Hive to run statements on, in this process or on a server. */
public interface Hive extends Closeable {
  /** Opens a session with its own settings, current database and temporary tables. */
  Connection connect() throws SQLException;

  /** The file that remembers what was typed at the prompt, if this Hive has a place for one. */
  Optional<Path> promptHistory();
}
