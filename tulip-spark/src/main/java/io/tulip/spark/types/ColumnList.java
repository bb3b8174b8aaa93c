package io.tulip.spark.types;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import io.tulip.spark.interop.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.VarcharType;

/** A Spark schema as Tulip's columns, which have no history yet. */
public final class ColumnList {
  private static final Map<DataType, Kind> KINDS =
      Map.of(
          DataTypes.BooleanType, Kind.BOOLEAN,
          DataTypes.ByteType, Kind.TINYINT,
          DataTypes.ShortType, Kind.SMALLINT,
          DataTypes.IntegerType, Kind.INT,
          DataTypes.LongType, Kind.BIGINT,
          DataTypes.FloatType, Kind.FLOAT,
          DataTypes.DoubleType, Kind.DOUBLE,
          DataTypes.BinaryType, Kind.BINARY,
          DataTypes.DateType, Kind.DATE);

  private static final ColumnList OF_FILES = new ColumnList(false);
  private static final ColumnList OF_TABLES = new ColumnList(true);

  private final boolean isDeclared;

  private ColumnList(boolean isDeclared) {
    this.isDeclared = isDeclared;
  }

  public static View view(org.apache.spark.sql.types.StructType schema) {
    return View.byName("columns", OF_FILES.struct(schema));
  }

  /** The columns of a table's definition, with their comments and the lengths of varchars. */
  public static StructType declared(org.apache.spark.sql.types.StructType schema) {
    requireOneKindOfTimestamp("", schema);
    return LocalTimes.markZoneless(OF_TABLES.struct(schema));
  }

  /** As above, for one. */
  public static Field declared(StructField column) {
    return declared(DataTypes.createStructType(List.of(column))).fields().get(0);
  }

  /** A field's attribute speaks for both the keys and the values of its maps. */
  public static void requireOneKindOfTimestamp(String path, DataType type) {
    if (isZoneless(type) && holds(type, DataTypes.TimestampType)) {
      throw new TulipException(
          "column %s is a %s, and a file cannot say which of its timestamps have a zone; cast them to one type"
              .formatted(path, type.simpleString()));
    }
    SparkTypes.parts(type).forEach(part -> requireOneKindOfTimestamp(path, part));
    SparkTypes.fields(type)
        .forEach(
            field -> requireOneKindOfTimestamp(SparkTypes.path(path, field), field.dataType()));
  }

  private StructType struct(org.apache.spark.sql.types.StructType schema) {
    return struct("", SparkTypes.fields(CharVarcharUtils.getRawSchema(schema)));
  }

  private StructType struct(String path, List<StructField> given) {
    List<Field> fields = new ArrayList<>();
    for (StructField field : given) {
      Type type = type(SparkTypes.path(path, field), field.dataType());
      Field column =
          Field.of(fields.size() + 1, field.name(), type)
              .withComment(isDeclared ? Scala.optional(field.getComment()).orElse(null) : null);
      fields.add(
          isZoneless(field.dataType())
              ? column.withAttribute(Attributes.ZONE, Attributes.ZONE_NONE)
              : column);
    }
    return new StructType(fields);
  }

  private Type type(String path, DataType spark) {
    List<StructField> fields = SparkTypes.fields(spark);
    if (!fields.isEmpty()) {
      return struct(path, fields);
    }
    List<Type> parts = SparkTypes.parts(spark).stream().map(part -> type(path, part)).toList();
    if (parts.size() == 1) {
      return new ArrayType(parts.get(0), true);
    }
    if (parts.size() == 2 && parts.get(0) instanceof ScalarType key) {
      return new MapType(key, parts.get(1), true);
    }
    return scalar(path, spark);
  }

  private ScalarType scalar(String path, DataType spark) {
    if (spark instanceof DecimalType decimal) {
      return new ScalarType(Kind.DECIMAL, decimal.precision(), decimal.scale());
    }
    if (spark instanceof CharType padded) {
      return new ScalarType(Kind.CHAR, padded.length(), 0);
    }
    if (spark instanceof VarcharType bounded && isDeclared) {
      return new ScalarType(Kind.VARCHAR, bounded.length(), 0);
    }
    // A union keeps the first side's varchar, whose length then promises nothing.
    if (spark instanceof StringType || spark instanceof VarcharType) {
      return ScalarType.STRING;
    }
    if (spark.equals(DataTypes.TimestampType) || spark.equals(DataTypes.TimestampNTZType)) {
      return ScalarType.TIMESTAMP;
    }
    Kind kind = KINDS.get(spark);
    if (kind == null) {
      throw new TulipException(
          "column %s has the type %s, which is not supported; %s"
              .formatted(path, spark.simpleString(), ScalarType.SUPPORTED));
    }
    return ScalarType.of(kind);
  }

  private static boolean isZoneless(DataType type) {
    return holds(type, DataTypes.TimestampNTZType);
  }

  /**
   * Looks through arrays and maps, but not into structs, whose fields have attributes of their own.
   */
  private static boolean holds(DataType type, DataType wanted) {
    return type.equals(wanted)
        || SparkTypes.parts(type).stream().anyMatch(part -> holds(part, wanted));
  }
}
