package io.tulip.spark.source;

import io.tulip.core.schema.DirectorySchema;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.hadoop.HistoryNotes;
import io.tulip.hadoop.TulipDirectory;
import io.tulip.spark.types.TimestampKinds;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Finds the columns of files that no table describes. */
public final class Inference {
  private Inference() {}

  /** By {@link DirectorySchema}'s rule, with the notes that go with the files. */
  public static Optional<View> viewOf(
      List<FileStatus> files, Configuration conf, boolean ignoreCorrupt) throws IOException {
    DirectorySchema schema =
        TulipDirectory.schemaOf(
            files,
            conf,
            unreadable -> {
              if (!ignoreCorrupt) {
                throw unreadable;
              }
            });
    Optional<View> view = schema.view(notesFor(files, conf));
    if (view.isPresent() && view.get().isByName()) {
      schema
          .columnLists()
          .forEach(
              (list, file) ->
                  TimestampKinds.requireSame(view.get().columns(), list.columns(), file));
    }
    return view;
  }

  /** The notes of the directory that holds all the files. */
  static List<History> notesFor(List<FileStatus> files, Configuration conf) throws IOException {
    Optional<Path> common =
        files.stream().map(file -> file.getPath().getParent()).distinct().reduce(Inference::above);
    return common.isEmpty()
        ? List.of()
        : new HistoryNotes(HistoryNotes.rootOf(common.get(), conf), conf).newest();
  }

  private static Path above(Path one, Path other) {
    if (one.equals(other) || one.isRoot()) {
      return one;
    }
    return one.depth() >= other.depth()
        ? above(one.getParent(), other)
        : above(one, other.getParent());
  }
}
