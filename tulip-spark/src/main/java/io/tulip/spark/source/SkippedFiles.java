package io.tulip.spark.source;

import io.tulip.core.TulipException;
import io.tulip.hadoop.TulipDirectory;
import io.tulip.spark.interop.Scala;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.PartitionPath;

/**
 * Refuses a read by path that would leave Tulip files out. Spark reads those in the directory
 * itself or those in its partitions, and no others.
 */
public final class SkippedFiles {
  private SkippedFiles() {}

  public static void requireNone(HadoopFsRelation relation) throws IOException {
    if (!(relation.location() instanceof InMemoryFileIndex index)
        || new Options(relation.options()).choosesDepth()) {
      return;
    }
    Set<Path> reached = new HashSet<>();
    if (index.partitionSchema().fields().length == 0) {
      Scala.<FileStatus>list(Scala.call(index, "allFiles"))
          .forEach(file -> reached.add(file.getPath()));
    } else {
      Scala.<PartitionPath>list(Scala.call(index.partitionSpec(), "partitions"))
          .forEach(partition -> reached.add(partition.path()));
    }
    List<FileStatus> skipped =
        Scala.javaMap(index.leafFiles()).values().stream()
            .filter(file -> !reached.contains(file.getPath()))
            .filter(file -> !reached.contains(file.getPath().getParent()))
            .filter(index::matchPathPattern)
            .toList();
    if (skipped.isEmpty()) {
      return;
    }
    Optional<String> example =
        TulipDirectory.schemaOf(skipped, FileScans.conf(relation), otherFormat -> {}).anyFile();
    if (example.isPresent()) {
      throw new TulipException("Spark would leave out files such as " + example.get())
          .withRemedy(
              "Set the option recursiveFileLookup to true to read the files at every depth, or to"
                  + " false to leave these out");
    }
  }
}
