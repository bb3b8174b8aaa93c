package io.tulip.spark.ingest;

import io.tulip.core.storage.Place;
import io.tulip.hadoop.HadoopPlace;
import io.tulip.spark.catalog.SparkCatalog;
import io.tulip.spark.catalog.SparkTable;
import io.tulip.spark.interop.Tasks;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.job.StreamBatch;
import io.tulip.tables.load.Cluster;
import io.tulip.tables.load.ClusterIngestion;
import io.tulip.tables.load.IngestTask;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Runs a {@link ClusterIngestion} on the partitions of a frame. */
final class FrameIngestion {
  private final SparkSession spark;
  private final ClusterIngestion ingestion;
  private final SparkCatalog catalog;
  private final Broadcast<SerializableConfiguration> conf;

  FrameIngestion(SparkSession spark, ClusterIngestion ingestion) {
    this.spark = spark;
    this.ingestion = ingestion;
    catalog = new SparkCatalog(spark);
    conf = Tasks.hadoopConf(spark);
  }

  void run(Dataset<Row> frame, @Nullable StreamBatch batch) {
    ValueColumn column = ValueColumn.of(frame.schema(), batch);
    JavaRDD<InternalRow> rows = frame.queryExecution().toRdd().toJavaRDD();
    if (!Uncheck.get(() -> ingestion.run(new Partitions(rows, column), catalog, batch))) {
      // The steps before this one may have state to save for the batch.
      var unused = rows.count();
    }
    if (catalog.find(ingestion.name()).orElse(null) instanceof SparkTable table) {
      table.refresh();
    }
  }

  private final class Partitions implements Cluster {
    private final JavaRDD<InternalRow> rows;
    private final ValueColumn column;

    Partitions(JavaRDD<InternalRow> rows, ValueColumn column) {
      this.rows = rows;
      this.column = column;
    }

    @Override
    public List<IngestTask.Result> run(IngestTask task) {
      return rows.mapPartitions(new Task(task, column, conf)).collect();
    }

    @Override
    public Place directoryFor(TableName newTable) throws IOException {
      return catalog.waitingPlace(newTable);
    }

    @Override
    public Place place(String location) throws IOException {
      return HadoopPlace.of(new Path(location), spark.sessionState().newHadoopConf());
    }
  }

  private record Task(
      IngestTask task, ValueColumn column, Broadcast<SerializableConfiguration> conf)
      implements FlatMapFunction<Iterator<InternalRow>, IngestTask.Result> {
    @Override
    public Iterator<IngestTask.Result> call(Iterator<InternalRow> rows) throws IOException {
      Place job = HadoopPlace.of(new Path(task.directory()), conf.value().value());
      return List.of(task.run(column.messagesOf(rows), job)).iterator();
    }
  }
}
