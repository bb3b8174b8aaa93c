package io.tulip.example;

import io.tulip.core.schema.History;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;

/** Lands a topic's records in a table, each of them once. */
public final class Landing {
  private Landing() {}

  public static DataStreamReader topic(SparkSession spark, String brokers, String topic) {
    return spark
        .readStream()
        .format("kafka")
        .option("kafka.bootstrap.servers", brokers)
        .option("subscribe", topic)
        .option("startingOffsets", "earliest");
  }

  /** JSON. The table is made, and gains columns, as the records need. */
  public static StreamingQuery json(
      Dataset<Row> records, String table, String rejects, String checkpoint)
      throws TimeoutException {
    return into(table, records, checkpoint)
        .option("partitionFrom", "ds=day(ts)")
        .option("rejects", rejects)
        .start();
  }

  /**
   * A logger's rows as they are, so that their metadata and the fields which this job has never
   * heard of arrive too. A damaged row, or one of another schema, stops the job.
   */
  public static StreamingQuery rows(
      Dataset<Row> records, String table, History history, String checkpoint)
      throws TimeoutException {
    return into(table, records, checkpoint)
        .option("from", "rows")
        .option("tulip.schema", history.toString())
        .start();
  }

  private static DataStreamWriter<Row> into(String table, Dataset<Row> records, String checkpoint) {
    return records
        .writeStream()
        .format("tulip-ingest")
        .option("table", table)
        .option("checkpointLocation", checkpoint);
  }
}
