package io.tulip.benchmarks.hive;

import io.tulip.benchmarks.data.DataSet;
import io.tulip.benchmarks.format.FileFormat;
import io.tulip.benchmarks.format.Format;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.io.IOConstants;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.mapred.JobConf;

/** A data set's table in one format, as a task sees it. */
final class Table {
  final Properties properties = new Properties();
  final JobConf job = new JobConf();
  final AbstractSerDe serDe;

  Table(DataSet data, Format format) throws SerDeException {
    StructTypeInfo type = data.type();
    String names = String.join(",", type.getAllStructFieldNames());
    String types =
        type.getAllStructFieldTypeInfos().stream()
            .map(TypeInfo::getTypeName)
            .collect(Collectors.joining(":"));
    properties.setProperty("name", data.name());
    properties.setProperty(IOConstants.COLUMNS, names);
    properties.setProperty(IOConstants.COLUMNS_TYPES, types);
    properties.putAll(format.tableProperties(data));

    if (format instanceof FileFormat files) {
      properties.setProperty("file.outputformat", files.outputFormat().getClass().getName());
    }

    job.set(IOConstants.COLUMNS, names);
    job.set(IOConstants.COLUMNS_TYPES, types);
    job.set(IOConstants.SCHEMA_EVOLUTION_COLUMNS, names);
    job.set(IOConstants.SCHEMA_EVOLUTION_COLUMNS_TYPES, types);
    // Tulip's reader skips the local file system's .crc files, so no format may pay for them.
    job.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class);
    format.configure(job);

    serDe = format.newSerDe();
    serDe.initialize(job, properties, null);
  }
}
