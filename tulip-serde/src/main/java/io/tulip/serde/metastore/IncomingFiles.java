package io.tulip.serde.metastore;

import io.tulip.core.TulipException;
import io.tulip.core.plan.Plan;
import io.tulip.core.schema.DirectorySchema;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.table.Publication;
import io.tulip.core.table.TulipProperties;
import io.tulip.hadoop.TulipDirectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Checks the files that LOAD DATA, IMPORT or EXCHANGE PARTITION is about to put in a table. */
record IncomingFiles(StoredTable table, Configuration conf) {
  private static final String WAY_OUT =
      "Nothing was moved. Make a table for these files, as `tulip table ddl LOCATION` does for"
          + " Tulip's, and INSERT its rows into this one";

  /** The source is a file, a directory or a pattern. */
  void requireFit(Path source) throws IOException {
    if (!table.holdsTulipFiles()) {
      return;
    }
    DirectorySchema incoming =
        TulipDirectory.schemaOf(
            filesOf(source),
            conf,
            unreadable -> {
              throw unreadable.withRemedy(WAY_OUT);
            });
    Optional<History> own = table.history();
    if (own.isPresent()) {
      incoming.history().ifPresent(history -> requireSameSchema(own.get(), history));
      incoming.columnList().ifPresent(list -> requireSameMeaning(own.get(), list));
    }
  }

  private List<FileStatus> filesOf(Path source) throws IOException {
    FileStatus[] matches = source.getFileSystem(conf).globStatus(source);
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus match : matches == null ? new FileStatus[0] : matches) {
      files.addAll(match.isFile() ? List.of(match) : TulipDirectory.files(match.getPath(), conf));
    }
    return files;
  }

  private void requireSameSchema(History own, History incoming) {
    Optional<String> difference = Divergence.find("the files", incoming, "the table", own);
    if (difference.isPresent()) {
      throw refusal("the files are from another schema: " + difference.get());
    }
    // Only a repository is sure to give the table the same versions later.
    if (incoming.version() > own.version() && table.property(TulipProperties.REPOSITORY) == null) {
      throw refusal(
          "the files are at v%d and the table at v%d, so its next version would give their IDs a second meaning"
              .formatted(incoming.version(), own.version()));
    }
  }

  /** Files without a history are matched to version 1, where a name may mean another column. */
  private void requireSameMeaning(History own, View list) {
    View first = View.at(own, 1);
    if (!Publication.keepsPositionsAndNames(first, View.of(own))) {
      throw refusal(
          "the files have no history, and the table has dropped, moved or renamed a column, so their names may not mean its columns");
    }
    try {
      var unused = Plan.of(first, list);
    } catch (TulipException e) {
      throw refusal("the files have no history, and their columns are not those of the table's v1");
    }
  }

  private TulipException refusal(String problem) {
    return table.refusal(problem).withRemedy(WAY_OUT);
  }
}
