package io.tulip.spark.types;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** The types that a table's columns have in Spark, and that rows take to be written to them. */
public final class TableTypes {
  private TableTypes() {}

  /** As the metastore must have them: it knows one kind of timestamp. */
  public static StructType stored(StructType schema) {
    return (StructType)
        SparkTypes.mapScalars(
            schema,
            type -> type.equals(DataTypes.TimestampNTZType) ? DataTypes.TimestampType : type);
  }

  /** The metastore's schema, with {@code TIMESTAMP_NTZ} where the view has local times. */
  public static StructType shown(StructType stored, View view) {
    return (StructType) shown(stored, view.columns(), false);
  }

  /** A history's columns as the metastore must have them, with comments and lengths. */
  public static StructType storedFor(io.tulip.core.schema.StructType columns) {
    return stored((StructType) declared(columns));
  }

  /**
   * The type to cast a value to, for a column. Fields stay in their order and match by name. One
   * that the column lacks stays as it is.
   */
  public static DataType conformed(String path, DataType given, DataType column) {
    List<DataType> parts = SparkTypes.parts(column);
    if (!(given instanceof StructType && column instanceof StructType)
        && (parts.isEmpty() || parts.size() != SparkTypes.parts(given).size())) {
      if (!Cast.canANSIStoreAssign(given, column)) {
        throw new TulipException(
                "column %s is %s, and cannot take %s"
                    .formatted(path, column.simpleString(), given.simpleString()))
            .withRemedy("Cast the values");
      }
      return column;
    }
    Map<String, DataType> byKey = new HashMap<>();
    SparkTypes.fields(column)
        .forEach(field -> byKey.put(Field.key(field.name()), field.dataType()));
    return SparkTypes.mapParts(
        given,
        field -> {
          DataType match = byKey.get(Field.key(field.name()));
          return match == null
              ? field.dataType()
              : conformed(SparkTypes.path(path, field), field.dataType(), match);
        },
        (position, part) -> conformed(path, part, parts.get(position)),
        UnaryOperator.identity());
  }

  private static DataType shown(DataType stored, Type own, boolean isLocal) {
    Map<String, Field> byKey = new HashMap<>();
    if (own instanceof io.tulip.core.schema.StructType struct) {
      struct.fields().forEach(field -> byKey.put(field.key(), field));
    }
    return SparkTypes.mapParts(
        stored,
        field -> {
          Field match = byKey.get(Field.key(field.name()));
          return match == null
              ? field.dataType()
              : shown(field.dataType(), match.type(), LocalTimes.areIn(match));
        },
        (position, part) ->
            own instanceof ContainerType container && position < container.parts().size()
                ? shown(part, container.parts().get(position).type(), isLocal)
                : part,
        scalar ->
            (isLocal && scalar.equals(DataTypes.TimestampType))
                ? DataTypes.TimestampNTZType
                : scalar);
  }

  private static DataType declared(Type type) {
    if (type instanceof io.tulip.core.schema.StructType struct) {
      List<StructField> fields = new ArrayList<>();
      for (Field field : struct.fields()) {
        StructField column =
            DataTypes.createStructField(field.name(), declared(field.type()), true);
        fields.add(field.comment() == null ? column : column.withComment(field.comment()));
      }
      return DataTypes.createStructType(fields);
    }
    if (type instanceof ContainerType container) {
      return SparkTypes.mapParts(
          SparkTypes.of(type, false),
          StructField::dataType,
          (position, part) -> declared(container.parts().get(position).type()),
          UnaryOperator.identity());
    }
    ScalarType scalar = (ScalarType) type;
    return scalar.kind() == Kind.VARCHAR
        ? VarcharType.apply(scalar.precision())
        : SparkTypes.of(type, false);
  }
}
