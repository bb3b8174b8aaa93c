package io.tulip.spark.write;

import io.tulip.spark.Safeguards;
import io.tulip.spark.interop.Scala;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Takes the place of the format in a write that {@link Safeguards} has planned. */
public abstract class WriteOnlyFormat implements FileFormat {
  /** A copy of the command that writes with this format. */
  public final LogicalPlan replace(FileFormat format, LogicalPlan command) {
    return command.makeCopy(Scala.argumentsWith(command, format, this));
  }

  @Override
  public final Option<StructType> inferSchema(
      SparkSession spark,
      scala.collection.immutable.Map<String, String> options,
      scala.collection.immutable.Seq<FileStatus> files) {
    return Option.empty();
  }

  @Override
  public final String toString() {
    return "Tulip";
  }
}
