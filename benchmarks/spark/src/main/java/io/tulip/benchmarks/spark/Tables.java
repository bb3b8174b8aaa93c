package io.tulip.benchmarks.spark;

import java.io.File;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** One data set in each format. Each is a view of the format's name, known to hold the rows. */
final class Tables {
  static final List<String> FORMATS = List.of("tulip", "parquet", "orc");

  private final Workload workload;
  private final Dataset<Row> source;
  private final File directory;

  Tables(Workload workload, Dataset<Row> source, File directory) {
    this.workload = workload;
    this.source = source;
    this.directory = directory;
    List<Row> expected = checksum(source);
    for (String format : FORMATS) {
      Dataset<Row> table = source.sparkSession().read().format(format).load(write(format, "read"));
      if (!checksum(table).equals(expected)) {
        throw new IllegalStateException(
            format + " gave back other values than " + workload.dataSet() + " holds");
      }
      table.createOrReplaceTempView(format);
    }
  }

  Workload workload() {
    return workload;
  }

  Dataset<Row> sql(String query) {
    return source.sparkSession().sql(query);
  }

  /** Writes the rows with every default but the codec, and returns where. */
  String write(String format, String purpose) {
    String path =
        new File(directory, String.join("-", workload.dataSet(), format, purpose)).getPath();
    source.write().format(format).option("compression", "zstd").mode("overwrite").save(path);
    return path;
  }

  private static List<Row> checksum(Dataset<Row> rows) {
    return rows.selectExpr("count(*)", "bit_xor(xxhash64(*))").collectAsList();
  }
}
