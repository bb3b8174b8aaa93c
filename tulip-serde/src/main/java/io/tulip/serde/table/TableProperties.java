package io.tulip.serde.table;

import io.tulip.core.Memo;
import io.tulip.core.TulipException;
import io.tulip.core.plan.Plan;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.View;
import io.tulip.core.table.TulipProperties;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a Hive table's properties say, its column list included. Only the table's own count, never a
 * partition's.
 */
public final class TableProperties extends TulipProperties {
  private static final Memo<StoredColumns, View> NAMED_VIEWS =
      new Memo<>(columns -> View.byName("columns", columns.toStruct()));

  private final Function<String, @Nullable String> properties;

  public TableProperties(Function<String, @Nullable String> properties) {
    super(properties);
    this.properties = properties;
  }

  public TableProperties(Properties properties) {
    this(properties::getProperty);
  }

  /** Spark hands over a partition's properties with the table's as their defaults. */
  public static Properties withoutPartition(Properties properties) {
    Properties defaults = (Properties) properties.clone();
    defaults.clear();
    return defaults.getProperty("name") == null ? properties : defaults;
  }

  /** The table's columns, and the history behind them. */
  public View view() {
    try {
      return historyView()
          .map(this::requireFollowed)
          .orElseGet(() -> NAMED_VIEWS.apply(storedColumns()));
    } catch (TulipException e) {
      throw e.in(place());
    }
  }

  /** Nothing follows the DDL of a table that has been switched to another format. */
  private View requireFollowed(View view) {
    if (!orElse("serialization.lib", SERDE).equals(SERDE)
        && !storedColumns()
            .names()
            .equals(view.columns().fields().stream().map(Field::key).toList())) {
      throw new TulipException(
          "its columns have changed since it left the Tulip format, so its Tulip partitions would show values under other columns;"
              + " read those through a table of their own, which `tulip table ddl LOCATION` prints");
    }
    return view;
  }

  /** As {@link #view}, for a table that may be written to. */
  public View writableView() {
    View view = requireNewest(view());
    String output =
        Objects.requireNonNullElse(properties.apply("file.outputformat"), OUTPUT_FORMAT);
    String problem = null;
    if (output.endsWith("TextOutputFormat")) {
      problem = "a text file cannot hold Tulip rows; create the table with STORED AS TULIP";
    } else if (view.isByName() && !output.equals(OUTPUT_FORMAT)) {
      problem = Plan.BARE_ROWS_NEED_HISTORY;
    }
    if (problem != null) {
      throw new TulipException(problem).in(place());
    }
    // Hive writes the files of CREATE TABLE AS SELECT first, and the history takes after them.
    return view.isByName() && isBeingCreated() && !matchesByName() && !HiveVersion.IS_2
        ? View.byName(view.history().name(), LocalTimes.markAll(view.columns()))
        : view;
  }

  public boolean writesTulipFiles() {
    return OUTPUT_FORMAT.equals(properties.apply("file.outputformat"));
  }

  /** The metastore's column list. It counts only in a table without a history. */
  public StoredColumns storedColumns() {
    return new StoredColumns(
        orElse("columns", ""),
        orElse("column.name.delimiter", ","),
        orElse("columns.types", ""),
        orElse("columns.comments", ""));
  }

  /** A table that the metastore holds has both columns and a location. */
  public boolean isBeingCreated() {
    return !hasStoredColumns() || properties.apply("location") == null;
  }

  public Optional<String> location() {
    return Optional.of(orElse("location", "")).filter(location -> !location.isEmpty());
  }

  public boolean hasStoredColumns() {
    return !orElse("columns", "").isEmpty();
  }

  private String orElse(String key, String fallback) {
    return Objects.requireNonNullElse(properties.apply(key), fallback);
  }
}
