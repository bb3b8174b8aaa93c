package io.tulip.serde;

import io.tulip.core.Memo;
import io.tulip.core.TulipException;
import io.tulip.core.plan.Plan;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.View;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a table's properties say to Tulip. Only the table's own count, never a partition's. */
public final class TableProperties {
  /** The version whose fields are the columns, or {@link #ALL}. The default is the newest. */
  public static final String VERSION = "tulip.schema.version";

  /** {@code fail}, the default, or {@code skip}. */
  public static final String ON_CORRUPT = "tulip.on.corrupt";

  /** {@code name} keeps a table from getting a history, so that it matches files by name. */
  public static final String MATCH = "tulip.match";

  public static final String ALL = "all";

  private static final String PREFIX = "tulip.";
  private static final List<String> KEYS =
      List.of(PropertyForm.KEY, VERSION, ON_CORRUPT, MATCH, Publication.REPOSITORY);
  private static final Pattern PIECE = Pattern.compile("tulip\\.schema\\.[1-9][0-9]*");

  static final String SERDE = "io.tulip.serde.TulipSerDe";
  static final String OUTPUT_FORMAT = "io.tulip.inputformat.TulipOutputFormat";
  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");

  // Hive initializes a SerDe for each partition.
  private static final Memo<Pin, View> PINNED_VIEWS = new Memo<>(Pin::view);
  private static final Memo<StoredColumns, View> NAMED_VIEWS =
      new Memo<>(columns -> View.byName("columns", columns.toStruct()));

  private final Function<String, @Nullable String> properties;

  private record Pin(History history, @Nullable String version) {
    View view() {
      if (version == null) {
        return View.of(history);
      }
      if (version.strip().equalsIgnoreCase(ALL)) {
        return View.all(history);
      }
      int number =
          NUMBER.matcher(version.strip()).matches() ? Integer.parseInt(version.strip()) : 0;
      if (number < 1 || number > history.version()) {
        throw new TulipException(
            "%s is '%s'; set it to a version from 1 to %d, or to all"
                .formatted(VERSION, version, history.version()));
      }
      return View.at(history, number);
    }
  }

  public TableProperties(Function<String, @Nullable String> properties) {
    this.properties = properties;
  }

  public TableProperties(Properties properties) {
    this(properties::getProperty);
  }

  /** Fails for a key that starts like Tulip's but is none of them, and names the nearest. */
  public static void requireKnown(Collection<String> keys) {
    for (String key : keys) {
      if (isTulips(key) && !KEYS.contains(key) && !PIECE.matcher(key).matches()) {
        String lowered = key.toLowerCase(Locale.ROOT);
        String nearest =
            Collections.min(KEYS, Comparator.comparingInt(known -> distance(lowered, known)));
        throw new TulipException(
            "Tulip has no property %s; did you mean %s?".formatted(key, nearest));
      }
    }
  }

  static boolean isTulips(String key) {
    return key.toLowerCase(Locale.ROOT).startsWith(PREFIX);
  }

  @SuppressWarnings("deprecation") // Its successor is in a library that not every engine has.
  private static int distance(String one, String other) {
    return StringUtils.getLevenshteinDistance(one, other);
  }

  /** Spark hands over a partition's properties with the table's as their defaults. */
  static Properties withoutPartition(Properties properties) {
    Properties defaults = (Properties) properties.clone();
    defaults.clear();
    return defaults.getProperty("name") == null ? properties : defaults;
  }

  /** The table's columns, and the history behind them. */
  public View view() {
    try {
      String version = properties.apply(VERSION);
      Optional<History> history = PropertyForm.read(properties);
      if (history.isPresent()) {
        if (matchesByName()) {
          throw new TulipException(
              "%s is for a table without a history, and this one has one; unset it"
                  .formatted(MATCH));
        }
        return requireFollowed(PINNED_VIEWS.apply(new Pin(history.get(), version)));
      }
      if (version != null) {
        throw new TulipException(
            VERSION + " is set, but there is no history; set " + PropertyForm.KEY + " too");
      }
      return NAMED_VIEWS.apply(storedColumns());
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
    View view = view();
    String output =
        Objects.requireNonNullElse(properties.apply("file.outputformat"), OUTPUT_FORMAT);
    String problem = null;
    if (!view.isNewest()) {
      problem =
          "it is read-only while %s is %s; set that to %d, the newest, to write"
              .formatted(VERSION, properties.apply(VERSION), view.history().version());
    } else if (output.endsWith("TextOutputFormat")) {
      problem = "a text file cannot hold Tulip rows; create the table with STORED AS TULIP";
    } else if (view.isByName() && !output.equals(OUTPUT_FORMAT)) {
      problem = Plan.BARE_ROWS_NEED_HISTORY;
    }
    if (problem != null) {
      throw new TulipException(problem).in(place());
    }
    return view;
  }

  public boolean skipsCorrupt() {
    String policy = Objects.requireNonNullElse(properties.apply(ON_CORRUPT), "fail");
    return switch (policy.strip().toLowerCase(Locale.ROOT)) {
      case "fail" -> false;
      case "skip" -> true;
      default ->
          throw new TulipException(ON_CORRUPT + " is '" + policy + "'; set it to fail or skip")
              .in(place());
    };
  }

  boolean matchesByName() {
    String match = properties.apply(MATCH);
    if (match != null && !match.strip().equalsIgnoreCase("name")) {
      throw new TulipException(MATCH + " is '" + match + "'; set it to name, or unset it")
          .in(place());
    }
    return match != null;
  }

  /** How messages name the table. */
  public String place() {
    String name = properties.apply("name");
    return name == null ? "the table" : "table " + name;
  }

  /** The metastore's column list. It counts only in a table without a history. */
  StoredColumns storedColumns() {
    return new StoredColumns(
        orElse("columns", ""),
        orElse("column.name.delimiter", ","),
        orElse("columns.types", ""),
        orElse("columns.comments", ""));
  }

  /** A table that the metastore holds has both columns and a location. */
  boolean isBeingCreated() {
    return !hasStoredColumns() || properties.apply("location") == null;
  }

  boolean hasStoredColumns() {
    return !orElse("columns", "").isEmpty();
  }

  private String orElse(String key, String fallback) {
    return Objects.requireNonNullElse(properties.apply(key), fallback);
  }
}
