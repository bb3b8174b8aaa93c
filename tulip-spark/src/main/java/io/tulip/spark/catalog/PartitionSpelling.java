package io.tulip.spark.catalog;

import io.tulip.tables.catalog.Spelling;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Spells partitions' values as Spark does, on the driver or in a task. */
public record PartitionSpelling(StructType keys, String zone) implements Spelling {
  public static PartitionSpelling of(SparkSession spark, CatalogTable table) {
    return new PartitionSpelling(
        CharVarcharUtils.getRawSchema(table.partitionSchema()),
        spark.sessionState().conf().sessionLocalTimeZone());
  }

  @Override
  public @Nullable String spell(int key, String value) {
    DataType type = keys.fields()[key].dataType();
    int length = value.codePointCount(0, value.length());
    if (type instanceof CharType padded) {
      return length > padded.length() ? null : value + " ".repeat(padded.length() - length);
    }
    if (type instanceof VarcharType bounded) {
      return length > bounded.length() ? null : value;
    }
    Option<String> inZone = Option.apply(zone);
    Expression typed =
        new Cast(Literal.create(value, DataTypes.StringType), type, inZone, EvalMode.TRY());
    Object text = new Cast(typed, DataTypes.StringType, inZone, EvalMode.TRY()).eval(null);
    return text == null ? null : text.toString();
  }
}
