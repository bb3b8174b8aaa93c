package io.tulip.benchmarks.spark;

import java.io.File;
import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.MapType;

/** One data set in each format. Each is a view of the format's name, known to hold the rows. */
final class Tables {
  private static final String TULIP_SERDE =
"""
ROW FORMAT SERDE 'io.tulip.serde.TulipSerDe'
STORED AS INPUTFORMAT 'io.tulip.inputformat.TulipInputFormat'
OUTPUTFORMAT 'io.tulip.inputformat.TulipOutputFormat'
""";

  private final boolean serDe;

  private final Workload workload;
  private final Dataset<Row> source;
  private final File directory;

  Tables(Workload workload, Dataset<Row> source, File directory, boolean serDe) {
    this.serDe = serDe;
    this.workload = workload;
    this.source = source;
    this.directory = directory;
    List<Row> expected = checksum(source);
    source.createOrReplaceTempView("source");
    for (String format : formats()) {
      String place = write(format, "read");
      Dataset<Row> table =
          serDe ? sql("TABLE " + place) : source.sparkSession().read().format(format).load(place);
      if (!checksum(table).equals(expected)) {
        throw new IllegalStateException(
            format + " gave back other values than " + workload.dataSet() + " holds");
      }
      table.createOrReplaceTempView(format);
    }
  }

  List<String> formats() {
    return serDe ? List.of("tulip", "avro") : List.of("tulip", "parquet", "orc");
  }

  Workload workload() {
    return workload;
  }

  Dataset<Row> sql(String query) {
    return source.sparkSession().sql(query);
  }

  /** Writes the rows with every default but the codec, and returns where. */
  String write(String format, String purpose) {
    String name = String.join("_", workload.dataSet(), format, purpose);
    if (serDe) {
      sql("DROP TABLE IF EXISTS " + name);
      sql(
          "CREATE TABLE %s %s AS TABLE source"
              .formatted(name, format.equals("avro") ? "STORED AS AVRO" : TULIP_SERDE));
      return name;
    }
    String path = new File(directory, name).getPath();
    source.write().format(format).option("compression", "zstd").mode("overwrite").save(path);
    return path;
  }

  void createTarget(String format, boolean isPartitioned) {
    sql("DROP TABLE IF EXISTS target");
    sql(
        "CREATE TABLE target (%s) USING %s OPTIONS (compression 'zstd') %s"
            .formatted(
                source.schema().toDDL(), format, isPartitioned ? "PARTITIONED BY (part int)" : ""));
  }

  void prepareIngestion() {
    sql("DROP TABLE IF EXISTS target");
    source.write().mode("ignore").json(json());
  }

  void ingest(String format) {
    DataFrameReader reader = source.sparkSession().read();
    if (format.equals("tulip")) {
      reader.text(json()).write().format("tulip-ingest").option("table", "target").save();
    } else {
      reader
          .json(json())
          .write()
          .format(format)
          .option("compression", "zstd")
          .saveAsTable("target");
    }
  }

  private String json() {
    return new File(directory, workload.dataSet() + ".json").getPath();
  }

  static List<Row> checksum(Dataset<Row> rows) {
    String[] values =
        Leaves.of(
            rows.schema(),
            (path, type) ->
                type instanceof MapType ? "sort_array(map_entries(" + path + "))" : path);
    return rows.selectExpr("count(*)", "bit_xor(xxhash64(" + String.join(", ", values) + "))")
        .collectAsList();
  }
}
