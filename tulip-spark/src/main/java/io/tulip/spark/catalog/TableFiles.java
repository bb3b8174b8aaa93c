package io.tulip.spark.catalog;

import io.tulip.hadoop.TulipDirectory;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.interop.Scala212FileIndex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionPath;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.collection.mutable.LinkedHashMap;

/**
 * The files of a table, or of some of its partitions, at any depth. Spark's own index passes over
 * subdirectories, such as those that Hive writes for a UNION ALL.
 */
public final class TableFiles extends PartitioningAwareFileIndex implements Scala212FileIndex {
  private final PartitionSpec spec;
  private final List<Path> roots;
  private final InMemoryFileIndex listing;
  private scala.collection.immutable.Map<Path, FileStatus[]> byRoot;

  public TableFiles(
      SparkSession spark, CatalogTable table, List<CatalogTablePartition> partitions) {
    super(spark, Scala.map(Map.of()), Option.empty(), NoopCache$.MODULE$);
    var keys = table.partitionSchema();
    String zone = spark.sessionState().conf().sessionLocalTimeZone();
    List<PartitionPath> paths =
        partitions.stream()
            .map(each -> new PartitionPath(each.toRow(keys, zone), qualified(each.location())))
            .toList();
    spec = Scala.construct(PartitionSpec.class, keys, Scala.seq(paths));
    roots =
        keys.fields().length == 0
            ? List.of(qualified(table.location()))
            : paths.stream().map(PartitionPath::path).distinct().toList();
    listing =
        Scala.construct(
            InMemoryFileIndex.class,
            spark,
            Scala.seq(roots),
            Scala.map(Map.of()),
            Option.empty(),
            NoopCache$.MODULE$,
            Option.apply(spec),
            Option.empty());
    byRoot = groupByRoot();
  }

  @Override
  public PartitionSpec partitionSpec() {
    return spec;
  }

  @Override
  public Seq<Path> rootPaths() {
    return Scala.seq(roots);
  }

  @Override
  public LinkedHashMap<Path, FileStatus> leafFiles() {
    return listing.leafFiles();
  }

  @Override
  public scala.collection.immutable.Map<Path, FileStatus[]> leafDirToChildrenFiles() {
    return byRoot;
  }

  @Override
  public void refresh() {
    listing.refresh();
    byRoot = groupByRoot();
  }

  /** Spark reuses a scan's shuffle or broadcast only if the indexes are equal. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableFiles files
        && roots.equals(files.roots)
        && spec.equals(files.spec);
  }

  @Override
  public int hashCode() {
    return roots.hashCode();
  }

  private scala.collection.immutable.Map<Path, FileStatus[]> groupByRoot() {
    Map<Path, List<FileStatus>> below = new HashMap<>();
    roots.forEach(root -> below.put(root, new ArrayList<>()));
    for (FileStatus file : liveFiles()) {
      Stream.iterate(file.getPath(), Objects::nonNull, Path::getParent)
          .map(below::get)
          .filter(Objects::nonNull)
          .forEach(files -> files.add(file));
    }
    Map<Path, FileStatus[]> arrays = new HashMap<>();
    below.forEach((root, files) -> arrays.put(root, files.toArray(FileStatus[]::new)));
    return Scala.map(arrays);
  }

  private List<FileStatus> liveFiles() {
    var isStale = new AtomicBoolean();
    try {
      return TulipDirectory.liveFiles(
          () -> {
            if (isStale.getAndSet(true)) {
              listing.refresh();
            }
            return List.copyOf(Scala.javaMap(listing.leafFiles()).values());
          },
          hadoopConf());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path qualified(URI location) {
    Path path = new Path(location);
    try {
      return path.getFileSystem(hadoopConf()).makeQualified(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
