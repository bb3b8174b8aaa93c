package io.tulip.it.spark;

import static io.tulip.it.spark.Route.COLUMNAR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;

/** A stream of lines, which a test feeds a file at a time. */
record TextStream(Path input, Path checkpoint) {
  TextStream() {
    this(TestSpark.newDirectory(), TestSpark.newDirectory());
  }

  Dataset<Row> lines() {
    return COLUMNAR.spark().readStream().text(input.toString());
  }

  StreamingQuery start(DataStreamWriter<Row> writer) throws Exception {
    return writer.option("checkpointLocation", checkpoint.toString()).start();
  }

  /** Waits until a query has had these as one batch. */
  void feed(StreamingQuery query, String... lines) throws IOException {
    Path hidden = Files.write(input.resolve(".next"), List.of(lines));
    Files.move(hidden, input.resolve(java.util.UUID.randomUUID().toString()));
    query.processAllAvailable();
  }

  /** As if the driver had died after a batch was in the table, and before Spark noted that. */
  void forgetCommitOf(int batch) throws IOException {
    Files.delete(checkpoint.resolve("commits/" + batch));
    Files.deleteIfExists(checkpoint.resolve("commits/." + batch + ".crc"));
  }
}
