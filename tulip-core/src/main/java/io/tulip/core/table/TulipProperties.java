package io.tulip.core.table;

import io.tulip.core.Memo;
import io.tulip.core.TulipException;
import io.tulip.core.file.WriteOptions;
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
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a table's {@code tulip.*} properties say, in any engine. */
public class TulipProperties {
  /** The version whose fields are the columns, or {@link #ALL}. The default is the newest. */
  public static final String VERSION = "tulip.schema.version";

  /** {@code fail}, the default, or {@code skip}. */
  public static final String ON_CORRUPT = "tulip.on.corrupt";

  /** {@code name} keeps a table from getting a history, so that it matches files by name. */
  public static final String MATCH = "tulip.match";

  /** Set on a table whose authority is a repository, to where that is. */
  public static final String REPOSITORY = "tulip.repository";

  /**
   * Which partitions Spark's overwrites replace: {@code dynamic}, {@code static} or {@code
   * session}.
   */
  public static final String SPARK_OVERWRITE = "tulip.spark.overwrite";

  /** Fields whose chunks always get a membership filter, with commas between, or {@code none}. */
  public static final String INDEX_COLUMNS = "tulip.index.columns";

  /** The versions at which the values of dropped fields were purged, with commas between. */
  public static final String PURGED = "tulip.purged";

  public static final String ALL = "all";

  /** The classes that a metastore names for a table of Tulip files. */
  public static final String SERDE = "io.tulip.serde.TulipSerDe";

  public static final String INPUT_FORMAT = "io.tulip.inputformat.TulipInputFormat";
  public static final String OUTPUT_FORMAT = "io.tulip.inputformat.TulipOutputFormat";

  private static final String PREFIX = "tulip.";
  private static final List<String> KEYS =
      List.of(
          PropertyForm.KEY,
          VERSION,
          ON_CORRUPT,
          MATCH,
          REPOSITORY,
          SPARK_OVERWRITE,
          INDEX_COLUMNS,
          PURGED);
  private static final Pattern PIECE = Pattern.compile("tulip\\.schema\\.[1-9][0-9]*");

  private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");

  // Hive initializes a SerDe for each partition.
  private static final Memo<Pin, View> PINNED_VIEWS = new Memo<>(Pin::view);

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

  public TulipProperties(Function<String, @Nullable String> properties) {
    this.properties = properties;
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

  public static boolean isTulips(String key) {
    return key.toLowerCase(Locale.ROOT).startsWith(PREFIX);
  }

  /** How many characters must be added, removed or replaced. */
  private static int distance(String one, String other) {
    int[] row = IntStream.rangeClosed(0, other.length()).toArray();
    for (int i = 0; i < one.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < other.length(); j++) {
        int replaced = diagonal + (one.charAt(i) == other.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[other.length()];
  }

  /** The columns of a table that has a history. */
  public Optional<View> historyView() {
    try {
      String version = properties.apply(VERSION);
      Optional<History> history = PropertyForm.read(properties);
      if (history.isPresent() && matchesByName()) {
        throw new TulipException(
            "%s is for a table without a history, and this one has one; unset it".formatted(MATCH));
      }
      if (history.isEmpty() && version != null) {
        throw new TulipException(
            VERSION + " is set, but there is no history; set " + PropertyForm.KEY + " too");
      }
      return history.map(found -> PINNED_VIEWS.apply(new Pin(found, version)));
    } catch (TulipException e) {
      throw e.in(place());
    }
  }

  /** Fails for the view of a table that is pinned, and so cannot be written to. */
  public View requireNewest(View view) {
    if (!view.isNewest()) {
      throw new TulipException(
              "it is read-only while %s is %s; set that to %d, the newest, to write"
                  .formatted(VERSION, properties.apply(VERSION), view.history().version()))
          .in(place());
    }
    return view;
  }

  /** Fails for a new version of a table whose versions are made elsewhere. */
  public void requireOwnSchema() {
    String repository = properties.apply(REPOSITORY);
    if (repository != null) {
      throw new TulipException(
              "its schema lives in the repository %s; change it there with `tulip schema apply`, then run `tulip table sync`"
                  .formatted(repository))
          .in(place());
    }
  }

  /** Fails for a bad value of any property that {@link #historyView} does not read. */
  public void requireValid(View view) {
    var unusedPolicy = skipsCorrupt();
    var unusedOptions = writeOptions(view);
  }

  /** How the table's files are written. Whoever creates one knows whether it needs stripes. */
  public WriteOptions writeOptions(View view) {
    WriteOptions options =
        WriteOptions.DEFAULT.withIndexColumns(
            Objects.requireNonNullElse(properties.apply(INDEX_COLUMNS), ""));
    try {
      options.requireFit(view);
    } catch (TulipException e) {
      throw e.in(place());
    }
    return options;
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

  public boolean matchesByName() {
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
}
