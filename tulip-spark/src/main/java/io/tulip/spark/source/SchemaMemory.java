package io.tulip.spark.source;

import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.hadoop.HistoryNotes;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Keeps a history in the first field of the schema that was inferred from it. The schema is all
 * that Spark keeps of an inference, and all that a stream passes on to its batches.
 */
public final class SchemaMemory {
  private static final String INFERRED_FROM = "tulip.inferred.from";

  private SchemaMemory() {}

  public static StructType remembering(History history, List<FileStatus> among, StructType schema) {
    StructField[] fields = schema.fields().clone();
    MetadataBuilder metadata = new MetadataBuilder().withMetadata(fields[0].metadata());
    PropertyForm.write(history).forEach(metadata::putString);
    metadata.putStringArray(INFERRED_FROM, directoriesOf(among).toArray(String[]::new));
    fields[0] = new StructField(fields[0].name(), fields[0].dataType(), true, metadata.build());
    return new StructType(fields);
  }

  /** The options of a read, with the history that its schema remembers unless they have one. */
  public static Options recall(Options options, StructType schema) {
    if (options.hasHistory() || options.isOfHiveTable()) {
      return options;
    }
    return Arrays.stream(schema.fields())
        .map(StructField::metadata)
        .filter(metadata -> metadata.contains(PropertyForm.KEY))
        .findFirst()
        .map(memory -> recall(options, memory))
        .orElse(options);
  }

  private static Options recall(Options options, Metadata memory) {
    History history =
        PropertyForm.read(key -> memory.contains(key) ? memory.getString(key) : null).orElseThrow();
    String[] directories =
        memory.contains(INFERRED_FROM) ? memory.getStringArray(INFERRED_FROM) : new String[0];
    // Metadata follows a column into any table made from it, whose files have another history.
    return options.needsHistory()
        ? options.with(history)
        : options.withGuess(history, List.of(directories));
  }

  /** As {@link #recall}, for a write to a table: its column names are those of that version. */
  public static Options recallFor(Path directory, Options options, StructType schema) {
    Options recalled = recall(options, schema);
    return recalled.inferredFrom().contains(spell(directory)) ? recalled : options;
  }

  static List<String> directoriesOf(List<FileStatus> files) {
    return files.stream().map(file -> tableDirectory(file.getPath())).distinct().toList();
  }

  /** Where a file lies, without its partitions. */
  public static String tableDirectory(Path file) {
    return spell(file.getParent());
  }

  private static String spell(Path directory) {
    return HistoryNotes.abovePartitions(directory).toUri().getRawPath();
  }
}
