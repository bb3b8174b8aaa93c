package io.tulip.cli.table;

import io.tulip.cli.storage.Locations;
import io.tulip.core.TulipException;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.serde.storage.HadoopInput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Works out a table from its files: the history from their headers, the partitions from their
 * paths.
 */
public final class LocationSurvey {
  private final Configuration conf = new Configuration();
  private final Consumer<String> warnings;
  // The newest file under each distinct header.
  private final Map<View, Found> newest = new HashMap<>();

  private record Found(View writer, FileStatus file, List<String> partitionKeys) {}

  private LocationSurvey(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  public static CreateTable of(String location, Consumer<String> warnings) throws IOException {
    return new LocationSurvey(warnings).survey(new Path(Locations.qualified(location)));
  }

  private CreateTable survey(Path location) throws IOException {
    FileSystem files = location.getFileSystem(conf);
    FileStatus root;
    try {
      root = files.getFileStatus(location);
    } catch (FileNotFoundException e) {
      throw new TulipException("no such location; for a schema in a repository, pass --repo", e)
          .in(location.toString());
    }
    visit(files, root, List.of());
    Found latest =
        newest.values().stream()
            .max(
                Comparator.comparing((Found found) -> !found.writer.isByName())
                    .thenComparingLong(found -> found.file.getModificationTime()))
            .orElseThrow(
                () -> new TulipException("there is no Tulip file here").in(location.toString()));
    View view = newestVersionOf(latest);
    CreateTable create = new CreateTable(view);
    Path directory = root.isFile() ? root.getPath().getParent() : root.getPath();
    if (view.isByName()) {
      create.named(TableName.of(directory.getName()));
    }
    create.locatedAt(directory.toString());
    create.partitionedBy(
        new StructType(
            latest.partitionKeys.stream()
                .map(key -> Field.of(0, key, ScalarType.STRING))
                .toList()));
    return create;
  }

  /** In a rolling deploy the last file may come from an old writer. */
  private View newestVersionOf(Found latest) {
    View best = latest.writer;
    for (Found other : newest.values()) {
      if (other.writer.isByName() || latest.writer.isByName()) {
        continue;
      }
      Optional<String> difference =
          Divergence.find(
              "this file", other.writer.history(), "the newest", latest.writer.history());
      if (difference.isPresent()) {
        warnings.accept(other.file.getPath() + " will not be readable: " + difference.get());
      } else if (other.writer.history().version() > best.history().version()) {
        best = other.writer;
      }
    }
    return best;
  }

  private void visit(FileSystem files, FileStatus status, List<String> keys) throws IOException {
    if (status.isFile()) {
      readHeader(status, keys);
      return;
    }
    for (FileStatus child : files.listStatus(status.getPath())) {
      String name = child.getPath().getName();
      if (!name.startsWith(".") && !name.startsWith("_")) {
        int equals = child.isDirectory() ? name.indexOf('=') : -1;
        visit(
            files,
            child,
            equals < 1
                ? keys
                : Stream.concat(keys.stream(), Stream.of(name.substring(0, equals))).toList());
      }
    }
  }

  private void readHeader(FileStatus status, List<String> keys) throws IOException {
    try (TulipFile file = TulipFile.open(HadoopInput.open(status.getPath(), conf))) {
      file.header()
          .ifPresent(
              header ->
                  newest.merge(
                      header.writer(),
                      new Found(header.writer(), status, keys),
                      (a, b) ->
                          a.file.getModificationTime() >= b.file.getModificationTime() ? a : b));
    } catch (TulipException e) {
      warnings.accept(e.getMessage());
    }
  }
}
