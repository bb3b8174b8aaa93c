package io.tulip.spark;

import io.tulip.spark.catalog.Collations;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.source.Options;
import io.tulip.spark.source.SchemaMemory;
import io.tulip.spark.write.Destination;
import io.tulip.spark.write.WriteOnlyFormat;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Plans the writes of {@code format("tulip")} for which the format alone knows too little. */
final class PathWrites {
  private PathWrites() {}

  /**
   * The format is not told that a write is an overwrite, and Spark 3.5 has deleted the old files by
   * the time that it is asked. Nor is it told of a table.
   */
  static LogicalPlan planned(SparkSession spark, InsertIntoHadoopFsRelationCommand write)
      throws IOException {
    boolean deletes = write.mode() == SaveMode.Overwrite && !write.dynamicPartitionOverwrite();
    if (!(write.fileFormat() instanceof TulipFileFormat)
        || (!deletes && write.catalogTable().isEmpty())) {
      return write;
    }
    Path output = write.outputPath();
    Options own = new Options(write.options());
    Options options =
        Scala.optional(write.catalogTable())
            .map(table -> SchemaMemory.recallFor(output, own, table.dataSchema()))
            .orElse(own);
    Configuration conf = spark.sessionState().newHadoopConfWithOptions(write.options());
    Destination destination =
        new Destination(output, deletes && write.staticPartitions().isEmpty(), options, conf);
    // Only the catalog is sure to say which columns are chars, and it keeps collations.
    StructType columns;
    if (write.catalogTable().isDefined()) {
      columns = write.catalogTable().get().dataSchema();
    } else {
      columns = dataColumns(write);
      Collations.requireNoneInFiles(columns);
    }
    destination.check(columns);
    return new WriteOnlyFormat() {
      @Override
      public OutputWriterFactory prepareWrite(
          SparkSession session,
          Job job,
          scala.collection.immutable.Map<String, String> given,
          StructType schema) {
        return destination.prepare(job, columns);
      }
    }.replace(write.fileFormat(), write);
  }

  private static StructType dataColumns(InsertIntoHadoopFsRelationCommand write) {
    List<Attribute> partitions = Scala.list(Scala.call(write, "partitionColumns"));
    return new StructType(
        Scala.<Attribute>list(Scala.call(write, "outputColumns")).stream()
            .filter(column -> partitions.stream().noneMatch(column::semanticEquals))
            .map(each -> new StructField(each.name(), each.dataType(), true, each.metadata()))
            .toArray(StructField[]::new));
  }
}
