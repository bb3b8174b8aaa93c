package io.tulip.tables.load;

import io.tulip.hadoop.Locations;
import io.tulip.ingest.records.InputFile;
import io.tulip.ingest.records.Prefix;
import io.tulip.tables.ledger.LoadedLog;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run has to load of one input.
 *
 * @param anchors its first bytes and lines, under one of which its log is filed
 * @param seen the logs that were filed under any of those
 * @param log the one of them that this input is; null if it is a new one
 * @param end how much of it is loaded after the run
 * @param emptied the log's partitions that have been dropped or truncated
 * @param earlier the part that was loaded before, if rows of it are needed for those
 * @param fresh the part that is new, if there is one
 */
record Load(
    InputFile file,
    List<Prefix> anchors,
    List<LoadedLog> seen,
    @Nullable LoadedLog log,
    Prefix end,
    Set<List<String>> emptied,
    @Nullable InputFile earlier,
    @Nullable InputFile fresh) {

  List<InputFile> parts() {
    return Stream.concat(Stream.ofNullable(earlier), Stream.ofNullable(fresh)).toList();
  }

  /** Where later runs can look whether the log is still there. Empty if it is not a file. */
  String path() {
    return pathOf(file);
  }

  static String pathOf(InputFile file) {
    return file.modified() == null ? "" : Locations.qualified(file.name());
  }
}
