package io.tulip.benchmarks.hive;

import io.tulip.benchmarks.format.FileFormat;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport.Support;
import org.apache.hadoop.hive.ql.metadata.VirtualColumn;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Puts into a job what Hive's planner leaves there for the reader of a table scan. */
final class ScanPlan {
  private static final String ALIAS = "scanned";

  private ScanPlan() {}

  static void install(
      Table table, FileFormat format, StructTypeInfo type, int[] columns, Path location) {
    List<Integer> ids = Arrays.stream(columns).boxed().toList();
    List<String> names = ids.stream().map(type.getAllStructFieldNames()::get).toList();
    ColumnProjectionUtils.appendReadColumns(table.job, ids, names, List.of(), false);

    TableScanOperator scan = new TableScanOperator(new CompilationOpContext());
    scan.setConf(new TableScanDesc());
    scan.setNeededColumnIDs(ids);
    scan.setNeededColumns(names);
    scan.setNeededNestedColumnPaths(List.of());
    TableDesc description =
        new TableDesc(
            format.inputFormat().getClass(), format.outputFormat().getClass(), table.properties);
    MapWork work = new MapWork();
    work.addMapWork(location, ALIAS, scan, new PartitionDesc(description, new LinkedHashMap<>()));
    if (format.vectorizes(type)) {
      work.setVectorMode(true);
      work.setUseVectorizedInputFileFormat(true);
      work.setVectorizedRowBatchCtx(batchContext(type, columns, supportsDecimal64(format)));
    }

    // The plan stays in Hive's cache, where this path is only its key.
    HiveConf.setVar(table.job, HiveConf.ConfVars.PLAN, new Path(location, "plan").toString());
    Utilities.setMapWork(table.job, work);
  }

  private static boolean supportsDecimal64(FileFormat format) {
    Support[] features =
        ((VectorizedInputFormatInterface) format.inputFormat()).getSupportedFeatures();
    return features != null && Arrays.asList(features).contains(Support.DECIMAL_64);
  }

  private static VectorizedRowBatchCtx batchContext(
      StructTypeInfo type, int[] columns, boolean decimal64) {
    List<TypeInfo> types = type.getAllStructFieldTypeInfos();
    return new VectorizedRowBatchCtx(
        type.getAllStructFieldNames().toArray(String[]::new),
        types.toArray(TypeInfo[]::new),
        types.stream()
            .map(
                column ->
                    decimal64 && fitsLong(column)
                        ? DataTypePhysicalVariation.DECIMAL_64
                        : DataTypePhysicalVariation.NONE)
            .toArray(DataTypePhysicalVariation[]::new),
        columns,
        /* partitionColumnCount= */ 0,
        /* virtualColumnCount= */ 0,
        new VirtualColumn[0],
        new String[0],
        new DataTypePhysicalVariation[0]);
  }

  private static boolean fitsLong(TypeInfo type) {
    return type instanceof DecimalTypeInfo decimal
        && HiveDecimalWritable.isPrecisionDecimal64(decimal.precision());
  }
}
