package io.tulip.benchmarks.format;

import io.tulip.benchmarks.data.DataSet;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat;
import org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopInputFile;

/** Parquet with zstd, and timestamps as milliseconds instead of Hive's bulky default, INT96. */
final class Parquet implements FileFormat {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public AbstractSerDe newSerDe() throws SerDeException {
    return new ParquetHiveSerDe();
  }

  @Override
  public Map<String, String> tableProperties(DataSet data) {
    return Map.of("parquet.compression", "ZSTD");
  }

  @Override
  public void configure(JobConf job) {
    HiveConf.setBoolVar(job, HiveConf.ConfVars.HIVE_PARQUET_WRITE_INT64_TIMESTAMP, true);
    HiveConf.setVar(job, HiveConf.ConfVars.HIVE_PARQUET_TIMESTAMP_TIME_UNIT, "millis");
  }

  @Override
  public InputFormat<?, ?> inputFormat() {
    return new MapredParquetInputFormat();
  }

  @Override
  public HiveOutputFormat<?, ?> outputFormat() {
    return new MapredParquetOutputFormat();
  }

  /** Hive refuses a table with one complex type inside another, whichever columns a query reads. */
  @Override
  public boolean vectorizes(StructTypeInfo table) {
    return children(table).stream()
        .flatMap(column -> children(column).stream())
        .allMatch(PrimitiveTypeInfo.class::isInstance);
  }

  @Override
  public boolean usesZstd(Path file, JobConf job) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(file, job))) {
      return reader.getRowGroups().stream()
          .flatMap(group -> group.getColumns().stream())
          .allMatch(chunk -> chunk.getCodec() == CompressionCodecName.ZSTD);
    }
  }

  private static List<TypeInfo> children(TypeInfo type) {
    if (type instanceof StructTypeInfo struct) {
      return struct.getAllStructFieldTypeInfos();
    }
    if (type instanceof MapTypeInfo map) {
      return List.of(map.getMapKeyTypeInfo(), map.getMapValueTypeInfo());
    }
    return type instanceof ListTypeInfo list ? List.of(list.getListElementTypeInfo()) : List.of();
  }
}
