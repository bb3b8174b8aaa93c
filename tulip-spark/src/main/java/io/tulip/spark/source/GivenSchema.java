package io.tulip.spark.source;

import io.tulip.core.TulipException;
import io.tulip.core.schema.DirectorySchema;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.StructType;
import io.tulip.hadoop.TulipDirectory;
import io.tulip.spark.types.ColumnList;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/**
 * Reads a schema that the user gave by the directory's history, if that has renamed one of its
 * columns or used the name before. An old file's own names would then give another column's values.
 */
public final class GivenSchema {
  private GivenSchema() {}

  public static LogicalPlan followingRenames(LogicalRelation scan, HadoopFsRelation relation)
      throws IOException {
    Options options = SchemaMemory.recall(new Options(relation.options()), relation.dataSchema());
    if (options.needsHistory()) {
      return scan;
    }
    List<FileStatus> files = FileScans.files(relation);
    StructType given = ColumnList.view(relation.dataSchema()).columns();
    return historyOf(files, FileScans.conf(relation))
        .filter(history -> hasMoved(history.fields(), given))
        .map(history -> options.withGuess(history, SchemaMemory.directoriesOf(files)))
        .map(following -> FileScans.copy(scan, relation, relation.fileFormat(), following))
        .orElse(scan);
  }

  /**
   * Users give a schema to save opening every file, so one will do if it has no history or a note.
   */
  private static Optional<History> historyOf(List<FileStatus> files, Configuration conf)
      throws IOException {
    DirectorySchema one =
        TulipDirectory.schemaOf(files.stream().limit(1).toList(), conf, leftToTheScan -> {});
    List<History> notes = Inference.notesFor(files, conf);
    if (one.history().isEmpty() || !notes.isEmpty()) {
      return one.history(notes);
    }
    DirectorySchema all = TulipDirectory.schemaOf(files, conf, leftToTheScan -> {});
    try {
      return all.history();
    } catch (TulipException severalSchemas) {
      // Names are all that such files have in common.
      return Optional.empty();
    }
  }

  /** Whether a given name is anything but one line of retypes, at any depth. */
  private static boolean hasMoved(StructType history, StructType given) {
    Map<String, List<Field>> byName =
        history.fields().stream().collect(Collectors.groupingBy(Field::key));
    for (Field column : given.fields()) {
      List<Field> named = byName.getOrDefault(column.key(), List.of());
      List<Integer> ids = named.stream().map(Field::id).toList();
      if (named.stream().filter(field -> field.from().isEmpty()).count() > 1
          || named.stream().anyMatch(field -> !ids.containsAll(field.from()))
          || named.stream().anyMatch(field -> hasMovedInside(field, column))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasMovedInside(Field field, Field column) {
    StructType history = field.type().innerStruct();
    StructType given = column.type().innerStruct();
    return history != null && given != null && hasMoved(history, given);
  }
}
