package io.tulip.spark.scan;

import io.tulip.core.TulipException;
import io.tulip.core.compact.Bucket;
import io.tulip.core.compact.Receipt;
import io.tulip.core.compact.Swap;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.HadoopPlace;
import io.tulip.spark.interop.Scala;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;

/**
 * Stops a file stream at a merged file that it takes for new, though it has had some of its rows.
 */
public final class StreamGuard extends AbstractFunction1<PartitionedFile, Iterator<InternalRow>>
    implements Serializable {
  private static final long serialVersionUID = 1;

  private final Function1<PartitionedFile, Iterator<InternalRow>> reader;
  private final Broadcast<SerializableConfiguration> conf;
  private final @Nullable String checkpoint;
  private final boolean isFirstBatch;

  private StreamGuard(
      Function1<PartitionedFile, Iterator<InternalRow>> reader,
      Broadcast<SerializableConfiguration> conf,
      @Nullable String checkpoint,
      boolean isFirstBatch) {
    this.reader = reader;
    this.conf = conf;
    this.checkpoint = checkpoint;
    this.isFirstBatch = isFirstBatch;
  }

  /** The reader itself, unless it is for a batch of a file stream. */
  public static Function1<PartitionedFile, Iterator<InternalRow>> around(
      Function1<PartitionedFile, Iterator<InternalRow>> reader,
      SparkSession spark,
      scala.collection.Map<String, String> options,
      Broadcast<SerializableConfiguration> conf) {
    String query = spark.sparkContext().getLocalProperty("sql.streaming.queryId");
    // A file stream sets this for its own files, and not for a table that it joins.
    boolean isOfStream =
        Scala.javaMap(options).keySet().stream().anyMatch("__globPaths__"::equalsIgnoreCase);
    if (query == null || !isOfStream) {
      return reader;
    }
    String batch = spark.sparkContext().getLocalProperty("streaming.sql.batchId");
    return new StreamGuard(reader, conf, checkpointOf(query, spark), "0".equals(batch));
  }

  @Override
  public Iterator<InternalRow> apply(PartitionedFile split) {
    Path file = split.toPath();
    try {
      if (Bucket.isMerged(file.getName()) && mayRepeatRows(file, conf.value().value())) {
        throw new TulipException(
                "`tulip compact` made this file of others, and this stream may have read those")
            .withRemedy(
                "Let the compaction finish, then start the stream with a new checkpoint and a new"
                    + " output")
            .in(file.toString());
      }
    } catch (IOException e) {
      throw Scala.rethrow(e);
    }
    return reader.apply(split);
  }

  private boolean mayRepeatRows(Path merged, Configuration hadoop) throws IOException {
    Place directory = HadoopPlace.of(merged.getParent(), hadoop);
    if (directory.has(new Swap(merged.getName()).manifestName())) {
      return true;
    }
    Set<String> taken =
        checkpoint == null
            ? Set.of()
            : SourceLogs.namesTakenFrom(merged.getParent(), new Path(checkpoint), hadoop);
    if (!taken.contains(merged.getName())) {
      // The checkpoint is out of reach, or in a form that is not known here.
      return !isFirstBatch;
    }
    List<String> inputs = Receipt.of(merged.getName(), directory).names();
    if (!inputs.isEmpty()) {
      return !Collections.disjoint(taken, inputs);
    }
    // A copy has lost the receipt, so any file that is gone may be in this one.
    for (String name : taken) {
      if (!directory.has(name)) {
        return true;
      }
    }
    return false;
  }

  /** Null on a Spark that does not tell. */
  private static @Nullable String checkpointOf(String query, SparkSession spark) {
    try {
      var active =
          (Map<?, ?>) Scala.call(Scala.call(spark, "sharedState"), "activeStreamingQueries");
      Object stream = active.get(UUID.fromString(query));
      return stream == null ? null : (String) Scala.call(stream, "resolvedCheckpointRoot");
    } catch (TulipException | ClassCastException otherInternals) {
      return null;
    }
  }
}
