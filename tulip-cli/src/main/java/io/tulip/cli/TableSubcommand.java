package io.tulip.cli;

import io.tulip.cli.hive.Hive;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.apache.commons.io.function.IOBiConsumer;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command on one table of a Hive. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class TableSubcommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "NAME", description = "The table, as NAME or DB.NAME.")
  private String name;

  @ArgGroup private HiveOptions hiveOptions = new HiveOptions();

  /** Hive takes seconds to open, so it checks its arguments first. */
  abstract void run() throws IOException, SQLException;

  @Override
  public final Integer call() throws IOException, SQLException {
    run();
    return ExitCode.OK;
  }

  final Console console() {
    return Tulip.consoleOf(spec);
  }

  final void onTable(IOBiConsumer<Connection, TableName> work) throws IOException, SQLException {
    try (Hive hive = hiveOptions.open();
        Connection connection = hive.connect()) {
      work.accept(connection, TableName.parse(name));
    }
  }
}
