package io.tulip.spark.write;

import io.tulip.core.plan.Plan;
import io.tulip.core.schema.DirectorySchema;
import io.tulip.core.schema.View;
import io.tulip.hadoop.TulipDirectory;
import io.tulip.spark.catalog.Collations;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.catalog.SparkPartitions;
import io.tulip.spark.interop.Scala;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.LoadDataCommand;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.V1WriteCommand;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Refuses to add files to a partition that is still in its table's old format. Spark would mark the
 * whole partition as Tulip's, and its old rows could no longer be read.
 */
public final class TableInserts {

  private TableInserts() {}

  public static LogicalPlan guarded(SparkSession spark, LogicalPlan plan) throws IOException {
    if (plan instanceof LoadDataCommand load) {
      checkLoad(spark, load);
    }
    // Its class is in a jar that a Spark without Hive lacks.
    if (!(plan instanceof V1WriteCommand write
        && plan.nodeName().equals("InsertIntoHiveTable")
        && Scala.call(plan, "table") instanceof CatalogTable table
        && HiveStorage.hasTulipSerDe(table.storage()))) {
      return plan;
    }
    HiveStorage.requireUntransactional(table);
    Collations.requireNoneIn(table, table.dataSchema());
    if (Scala.call(plan, "overwrite").equals(true) || write.fileFormat() instanceof Guarded) {
      return plan;
    }
    List<CatalogTablePartition> foreign = inOtherFormats(spark, table, write.staticPartitions());
    if (foreign.isEmpty()) {
      return plan;
    }
    List<String> keys = List.of(table.partitionSchema().fieldNames());
    List<String> fromRows = keys.subList(write.staticPartitions().size(), keys.size());
    if (fromRows.isEmpty()) {
      throw SparkPartitions.inAnotherFormat(HiveStorage.nameOf(table, foreign.get(0)));
    }
    Map<List<String>, String> names = new HashMap<>();
    for (CatalogTablePartition partition : foreign) {
      names.put(
          fromRows.stream().map(key -> HiveStorage.valueOf(partition, key)).toList(),
          HiveStorage.nameOf(table, partition));
    }
    return new Guarded(write.fileFormat(), names, fromRows.size())
        .replace(write.fileFormat(), plan);
  }

  static List<CatalogTablePartition> inOtherFormats(
      SparkSession spark, CatalogTable table, scala.collection.immutable.Map<String, String> spec) {
    if (table.partitionSchema().fields().length == 0) {
      return List.of();
    }
    Object matching =
        Scala.call(
            spark.sessionState().catalog(),
            "listPartitions",
            table.identifier(),
            Option.apply(spec.isEmpty() ? null : spec));
    return Scala.<CatalogTablePartition>list(matching).stream()
        .filter(partition -> !HiveStorage.isSameFormat(partition.storage(), table.storage()))
        .toList();
  }

  private static void checkLoad(SparkSession spark, LoadDataCommand load) throws IOException {
    CatalogTable table = HiveStorage.table(spark, load.table());
    if (!HiveStorage.isTulip(table.storage())) {
      return;
    }
    HiveStorage.requireUntransactional(table);
    if (!load.isOverwrite() && load.partition().isDefined()) {
      List<CatalogTablePartition> foreign = inOtherFormats(spark, table, load.partition().get());
      if (!foreign.isEmpty()) {
        throw SparkPartitions.inAnotherFormat(HiveStorage.nameOf(table, foreign.get(0)));
      }
    }
    Configuration conf = spark.sessionState().newHadoopConf();
    Path source = new Path(load.path());
    FileSystem system = load.isLocal() ? FileSystem.getLocal(conf) : source.getFileSystem(conf);
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus match :
        Objects.requireNonNullElse(system.globStatus(source), new FileStatus[0])) {
      files.addAll(TulipDirectory.files(match.getPath(), conf));
    }
    DirectorySchema loaded =
        TulipDirectory.schemaOf(
            files,
            conf,
            unreadable -> {
              throw unreadable.withRemedy("Read it in its own format, and INSERT its rows");
            });
    HiveStorage.historyOf(table)
        .ifPresent(
            history ->
                Stream.concat(
                        loaded.history().map(View::of).stream(),
                        loaded.columnLists().keySet().stream())
                    .forEach(writer -> Plan.of(View.of(history), writer)));
  }

  /** Which partitions the rows go to is known only as their files are opened. */
  private static final class Guarded extends WriteOnlyFormat {
    private final FileFormat format;
    private final Map<List<String>, String> foreign;
    private final int depth;

    Guarded(FileFormat format, Map<List<String>, String> foreign, int depth) {
      this.format = format;
      this.foreign = foreign;
      this.depth = depth;
    }

    @Override
    public OutputWriterFactory prepareWrite(
        SparkSession spark,
        Job job,
        scala.collection.immutable.Map<String, String> options,
        StructType schema) {
      return new Writers(format.prepareWrite(spark, job, options, schema), foreign, depth);
    }
  }

  private static final class Writers extends OutputWriterFactory {
    private static final long serialVersionUID = 1;

    private final OutputWriterFactory writers;
    private final HashMap<List<String>, String> foreign;
    private final int depth;

    Writers(OutputWriterFactory writers, Map<List<String>, String> foreign, int depth) {
      this.writers = writers;
      this.foreign = new HashMap<>(foreign);
      this.depth = depth;
    }

    @Override
    public String getFileExtension(TaskAttemptContext context) {
      return writers.getFileExtension(context);
    }

    @Override
    public OutputWriter newInstance(String path, StructType schema, TaskAttemptContext context) {
      List<String> values = new ArrayList<>();
      for (Path above = new Path(path).getParent();
          values.size() < depth;
          above = above.getParent()) {
        values.add(0, ExternalCatalogUtils.unescapePathName(above.getName().split("=", 2)[1]));
      }
      String partition = foreign.get(values);
      if (partition != null) {
        throw SparkPartitions.inAnotherFormat(partition);
      }
      return writers.newInstance(path, schema, context);
    }
  }
}
