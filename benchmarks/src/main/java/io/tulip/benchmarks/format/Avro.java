package io.tulip.benchmarks.format;

import java.io.IOException;
import java.util.Properties;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.mapred.FsInput;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat;
import org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.avro.AvroSerDe;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;

/** Avro with zstd and its fast reader. Hive has no vectorized reader for it. */
final class Avro implements FileFormat, RowFormat {
  @Override
  public String name() {
    return "avro";
  }

  @Override
  public AbstractSerDe newSerDe() {
    return new AvroSerDe();
  }

  @Override
  public void configure(JobConf job) {
    job.set("avro.output.codec", DataFileConstants.ZSTANDARD_CODEC);
    // Hive's reader uses the shared model; its users get here with -Dorg.apache.avro.fastread.
    GenericData.get().setFastReaderEnabled(true);
  }

  @Override
  public InputFormat<?, ?> inputFormat() {
    return new AvroContainerInputFormat();
  }

  @Override
  public HiveOutputFormat<?, ?> outputFormat() {
    return new AvroContainerOutputFormat();
  }

  @Override
  public boolean usesZstd(Path file, JobConf job) throws IOException {
    try (var reader = new DataFileReader<>(new FsInput(file, job), new GenericDatumReader<>())) {
      return DataFileConstants.ZSTANDARD_CODEC.equals(
          reader.getMetaString(DataFileConstants.CODEC));
    }
  }

  /** The SerDe has put the schema that it derived from the columns among the properties. */
  @Override
  public RowCodec codec(Properties table) {
    return new AvroRowCodec(new Schema.Parser().parse(table.getProperty("avro.schema.literal")));
  }
}
