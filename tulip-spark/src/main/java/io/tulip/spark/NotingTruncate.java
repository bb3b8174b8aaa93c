package io.tulip.spark;

import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.TruncateTableCommand;
import scala.collection.immutable.Seq;

/**
 * Notes a table's history again after TRUNCATE, which deletes its directory and may tell nobody.
 */
@SuppressWarnings("serial") // Commands stay on the driver.
final class NotingTruncate extends TruncateTableCommand implements Scala212Command {
  private final TruncateTableCommand truncate;

  NotingTruncate(TruncateTableCommand truncate) {
    super(truncate.tableName(), truncate.partitionSpec());
    this.truncate = truncate;
  }

  @Override
  public Seq<Row> run(SparkSession spark) {
    Scala.call(truncate, "run", spark);
    TableNotes.note(HiveStorage.table(spark, tableName()), spark.sessionState().newHadoopConf());
    return Scala.seq(List.of());
  }

  @Override
  @SuppressWarnings("rawtypes") // As Scala declares it, with a result that javac rejects.
  public LogicalPlan withNewChildrenInternal(scala.collection.immutable.IndexedSeq none) {
    return this;
  }
}
