package io.tulip.spark.ingest;

import io.tulip.core.TulipException;
import io.tulip.spark.interop.Scala;
import io.tulip.tables.job.StreamBatch;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.Sink;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.StreamSinkProvider;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.types.StructType;
import scala.collection.Seq;
import scala.collection.immutable.Map;

/** {@code format("tulip-ingest")}: adds the records in a column {@code value} to a table. */
public final class IngestSource
    implements DataSourceRegister, CreatableRelationProvider, StreamSinkProvider {
  @Override
  public String shortName() {
    return "tulip-ingest";
  }

  @Override
  public BaseRelation createRelation(
      SQLContext context, SaveMode mode, Map<String, String> options, Dataset<Row> frame) {
    if (mode == SaveMode.Ignore) {
      throw new TulipException("tulip-ingest has no mode ignore; use append or overwrite");
    }
    SparkSession spark = context.sparkSession();
    new FrameIngestion(
            spark, new IngestOptions(options).ingestion(spark, mode == SaveMode.Overwrite))
        .run(frame, null);
    return new BaseRelation() {
      @Override
      public SQLContext sqlContext() {
        return context;
      }

      @Override
      public StructType schema() {
        return new StructType();
      }
    };
  }

  @Override
  public Sink createSink(
      SQLContext context,
      Map<String, String> options,
      scala.collection.immutable.Seq<String> partitionColumns,
      OutputMode mode) {
    return createSink(context, options, (Seq<String>) partitionColumns, mode);
  }

  /** As Scala 2.12 calls it. */
  public Sink createSink(
      SQLContext context,
      Map<String, String> options,
      Seq<String> partitionColumns,
      OutputMode mode) {
    if (!Scala.list(partitionColumns).isEmpty()) {
      throw IngestOptions.noPartitionBy();
    }
    if (!mode.equals(OutputMode.Append())) {
      throw new TulipException("tulip-ingest only adds rows; use the output mode append");
    }
    SparkSession spark = context.sparkSession();
    var ingestion = new FrameIngestion(spark, new IngestOptions(options).ingestion(spark, false));
    return (number, frame) -> {
      String stream = spark.sparkContext().getLocalProperty("sql.streaming.queryId");
      ingestion.run(frame, new StreamBatch(stream, number));
    };
  }
}
