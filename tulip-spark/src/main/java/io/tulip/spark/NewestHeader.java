package io.tulip.spark;

import io.tulip.core.TulipException;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import io.tulip.serde.storage.HadoopInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** Finds the columns of files that no table describes. */
final class NewestHeader {
  // In a rolling deploy the last file may come from an old writer, so the date only breaks ties.
  private static final Comparator<Found> BY_AGE =
      Comparator.comparing((Found found) -> !found.writer.isByName())
          .thenComparingInt(found -> found.writer.history().version())
          .thenComparingLong(found -> found.file.getModificationTime());

  private NewestHeader() {}

  /** A header, and the file that has it. */
  private record Found(View writer, FileStatus file) {}

  /**
   * The newest history or, if no file has one, the last file's column list.
   *
   * @param merges whether the user expects every file's columns, which such a list may lack
   */
  static Optional<View> among(
      List<FileStatus> files, Configuration conf, boolean ignoreCorrupt, boolean merges) {
    Collection<Found> distinct =
        files.parallelStream()
            .flatMap(file -> read(file, conf, ignoreCorrupt).stream())
            .collect(Collectors.toMap(Found::writer, found -> found, BinaryOperator.maxBy(BY_AGE)))
            .values();
    Optional<View> newest = distinct.stream().max(BY_AGE).map(Found::writer);
    if (merges) {
      newest.filter(View::isByName).ifPresent(list -> requireAllColumns(list, distinct));
    }
    return newest;
  }

  private static void requireAllColumns(View list, Collection<Found> headers) {
    Map<String, Type> columns =
        list.columns().fields().stream().collect(Collectors.toMap(Field::key, Field::type));
    if (headers.stream()
        .flatMap(found -> found.writer.columns().fields().stream())
        .anyMatch(field -> !field.type().equals(columns.get(field.key())))) {
      throw new TulipException(
          "these files have different columns and no history, and mergeSchema is not supported; give all the columns to .schema(...)");
    }
  }

  private static Optional<Found> read(FileStatus status, Configuration conf, boolean lenient) {
    try (TulipFile file = TulipFile.open(HadoopInput.open(status.getPath(), conf))) {
      return file.header().map(header -> new Found(header.writer(), status));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (TulipException e) {
      if (lenient) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
