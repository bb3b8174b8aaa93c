package io.tulip.cli.table;

import io.tulip.cli.storage.Locations;
import io.tulip.core.TulipException;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.serde.Publication;
import io.tulip.serde.TableProperties;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.FileUtils;
import org.jspecify.annotations.Nullable;

/** A table that files are about to be added to. {@code toString} is its name. */
public final class LiveTable {
  private final Connection connection;
  private final TableName name;
  private final TableState state;
  private final Description description;
  private final View view;

  private LiveTable(Connection connection, TableName name) throws SQLException {
    this.connection = connection;
    this.name = name;
    state = TableState.load(connection, name);
    description = Description.load(connection, name.sql(), "table " + name);
    view =
        state.property(PropertyForm.KEY) == null
            ? View.byName(name.table(), state.columns())
            : new TableProperties(key -> key.equals("name") ? name.toString() : state.property(key))
                .writableView();
  }

  /** Empty if there is no such table. Fails if there is one that cannot take Tulip files. */
  public static Optional<LiveTable> find(Connection connection, TableName name)
      throws SQLException {
    String database = name.database() == null ? "" : " IN " + Sql.name(name.database());
    boolean exists =
        TableState.rows(connection, "SHOW TABLES" + database).stream()
            .anyMatch(row -> row.get(0).equalsIgnoreCase(name.table()));
    return exists ? Optional.of(new LiveTable(connection, name)) : Optional.empty();
  }

  /** The partition columns are strings. */
  public static LiveTable create(
      Connection connection, TableName name, View view, List<String> partitionKeys)
      throws SQLException {
    CreateTable create = new CreateTable(view);
    create.named(name);
    create.neverTransactional();
    create.partitionedBy(
        new StructType(
            partitionKeys.stream().map(key -> Field.of(0, key, ScalarType.STRING)).toList()));
    for (String sql : create.statements(Engine.HIVE)) {
      GuardedStatement.execute(connection, sql);
    }
    return new LiveTable(connection, name);
  }

  public View view() {
    return view;
  }

  /** Where the schema is kept, if not in the table alone. */
  public @Nullable String repository() {
    return state.property(Publication.REPOSITORY);
  }

  public List<String> partitionKeys() {
    return List.copyOf(description.partitionTypes().keySet());
  }

  /** Whether any row has a value in a field or, if {@code inside}, in its arrays and maps. */
  public boolean holdsValueAt(String path, boolean inside) throws SQLException {
    for (String query :
        new ValueProbe(name.sql() + " t", "t", 0, inside).queries(path, "", view.columns())) {
      if (!TableState.rows(connection, query).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Whether files that were written under this view read right in the table as it is. */
  public boolean reads(View written) {
    if (written.isByName() || view.isByName()) {
      return written.equals(view);
    }
    return written.history().version() <= view.history().version()
        && Divergence.find("the files", written.history(), "the table", view.history()).isEmpty();
  }

  /** Commits a newer history, and returns what to tell the user. */
  public List<String> advanceTo(View next) throws SQLException {
    return new Sync(name, next.history(), null).run(connection);
  }

  /**
   * The partition with these values for the keys, which need not exist yet; with none, the table.
   */
  public TablePartition partition(List<String> values) throws IOException, SQLException {
    requireSharedDisk();
    if (values.isEmpty()) {
      return new TablePartition(
          connection, name, "", name.toString(), description.location(), true);
    }
    List<String> keys = partitionKeys();
    for (int i = 0; i < keys.size(); i++) {
      requireOwnSpelling(keys.get(i), values.get(i));
    }
    String clause =
        IntStream.range(0, keys.size())
            .mapToObj(i -> Sql.name(keys.get(i)) + " = " + Sql.string(values.get(i)))
            .collect(Collectors.joining(", ", " PARTITION (", ")"));
    String directory = FileUtils.makePartName(keys, values);
    String title = name + "/" + directory;
    // Hive takes a dot for any character, and may be set to print the names decoded.
    boolean registered =
        TableState.rows(connection, "SHOW PARTITIONS " + name.sql() + clause).stream()
            .map(row -> row.get(0))
            .anyMatch(
                found ->
                    found.equals(directory) || found.equals(FileUtils.unescapePathName(directory)));
    String location =
        registered
            ? Description.load(connection, name.sql() + clause, "partition " + title).location()
            : description.location() + "/" + directory;
    return new TablePartition(connection, name, clause, title, location, registered);
  }

  /** A server's {@code file:} is its own disk, and it would never see files written to this one. */
  private void requireSharedDisk() throws IOException {
    String location = description.location();
    if (location.startsWith("file:") && !Locations.place(location).exists()) {
      throw new TulipException(
              "its directory %s is not on this machine; run ingest where Hive runs, or create the directory if it was deleted"
                  .formatted(location))
          .in("table " + name);
    }
  }

  /**
   * Hive would take 7 and 07 for one partition of an int, while each had a directory of its own.
   */
  private void requireOwnSpelling(String key, String value) throws SQLException {
    String type = description.partitionTypes().get(key);
    if (!"string".equals(type)) {
      String cast = "SELECT CAST(CAST(%s AS %s) AS string)".formatted(Sql.string(value), type);
      String spelling = TableState.rows(connection, cast).get(0).get(0);
      if (!spelling.equals(value)) {
        throw new TulipException(
                "the partition column %s is of type %s, %s"
                    .formatted(
                        key,
                        type,
                        spelling.isEmpty()
                            ? "which cannot hold " + value
                            : "so write " + value + " as " + spelling))
            .in("table " + name);
      }
    }
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
