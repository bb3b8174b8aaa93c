package io.tulip.spark.types;

import io.tulip.core.TulipException;
import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** Tulip's types as Spark's, and what the two must agree on. */
public final class SparkTypes {
  private SparkTypes() {}

  /** As Spark holds any schema: a char is a string, whose metadata has it padded and compared. */
  public static StructType schemaOf(View view) {
    return CharVarcharUtils.replaceCharVarcharWithStringInSchema(of(view.columns()));
  }

  private static StructType of(io.tulip.core.schema.StructType struct) {
    return new StructType(struct.fields().stream().map(SparkTypes::of).toArray(StructField[]::new));
  }

  private static StructField of(Field field) {
    return DataTypes.createStructField(
        field.name(), of(field.type(), LocalTimes.areZoneless(field)), true);
  }

  /** Changes a type's scalars, at any depth. */
  public static DataType mapScalars(DataType type, UnaryOperator<DataType> change) {
    return mapParts(
        type,
        field -> mapScalars(field.dataType(), change),
        (position, part) -> mapScalars(part, change),
        change);
  }

  /** A type of the same shape, with other types directly inside it. */
  static DataType mapParts(
      DataType type,
      Function<StructField, DataType> ofField,
      BiFunction<Integer, DataType, DataType> ofPart,
      UnaryOperator<DataType> ofScalar) {
    if (type instanceof StructType struct) {
      return new StructType(
          Stream.of(struct.fields())
              .map(
                  field ->
                      new StructField(
                          field.name(), ofField.apply(field), field.nullable(), field.metadata()))
              .toArray(StructField[]::new));
    }
    if (type instanceof ArrayType array) {
      return new ArrayType(ofPart.apply(0, array.elementType()), array.containsNull());
    }
    return type instanceof MapType map
        ? new MapType(
            ofPart.apply(0, map.keyType()),
            ofPart.apply(1, map.valueType()),
            map.valueContainsNull())
        : ofScalar.apply(type);
  }

  static DataType of(Type type, boolean zoneless) {
    if (type instanceof io.tulip.core.schema.StructType struct) {
      return of(struct);
    }
    if (type instanceof ContainerType container) {
      List<DataType> parts =
          container.parts().stream().map(part -> of(part.type(), zoneless)).toList();
      return parts.size() == 1
          ? DataTypes.createArrayType(parts.get(0))
          : DataTypes.createMapType(parts.get(0), parts.get(1));
    }
    ScalarType scalar = (ScalarType) type;
    return switch (scalar.kind()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case TINYINT -> DataTypes.ByteType;
      case SMALLINT -> DataTypes.ShortType;
      case INT -> DataTypes.IntegerType;
      case BIGINT -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case DECIMAL -> DataTypes.createDecimalType(scalar.precision(), scalar.scale());
      case STRING, VARCHAR -> DataTypes.StringType;
      case CHAR -> CharType.apply(scalar.precision());
      case BINARY -> DataTypes.BinaryType;
      case DATE -> DataTypes.DateType;
      case TIMESTAMP -> zoneless ? DataTypes.TimestampNTZType : DataTypes.TimestampType;
    };
  }

  /** An array's element, a map's key and value, or nothing. */
  public static List<DataType> parts(DataType type) {
    if (type instanceof ArrayType array) {
      return List.of(array.elementType());
    }
    return type instanceof MapType map ? List.of(map.keyType(), map.valueType()) : List.of();
  }

  /** A struct's fields, or nothing. */
  public static List<StructField> fields(DataType type) {
    return type instanceof StructType struct ? List.of(struct.fields()) : List.of();
  }

  /** How messages name a field of the struct at a path. */
  public static String path(String struct, StructField field) {
    return struct.isEmpty() ? field.name() : struct + "." + field.name();
  }

  /** Fails unless Spark's values are those of the type, leaving aside what is inside them. */
  public static void requireAlike(String path, Type type, DataType spark) {
    boolean alike;
    if (type instanceof ScalarType scalar) {
      alike =
          scalar.shape() == Shape.TEXT
              ? spark instanceof StringType
                  || spark instanceof CharType
                  || spark instanceof VarcharType
              : spark.equals(of(type, false)) || spark.equals(of(type, true));
    } else if (type instanceof ContainerType container) {
      alike = container.parts().size() == parts(spark).size();
    } else {
      alike = spark instanceof StructType;
    }
    if (!alike) {
      throw new TulipException(
          "column %s is %s in the history but %s in Spark; cast it, or change the schema"
              .formatted(path, type.brief(), spark.simpleString()));
    }
  }

  /** For each of Spark's fields, the position of the struct's field of that name. */
  public static int[] positions(
      String path, io.tulip.core.schema.StructType struct, DataType spark) {
    Map<String, Integer> unclaimed = new HashMap<>();
    struct.fields().forEach(field -> unclaimed.put(field.key(), unclaimed.size()));
    List<StructField> wanted = fields(spark);
    int[] positions = new int[wanted.size()];
    for (int i = 0; i < positions.length; i++) {
      String name = wanted.get(i).name();
      Integer position = unclaimed.remove(Field.key(name));
      if (position == null) {
        throw new TulipException(
            "the history has no field for Spark's column %s; add one, or leave the column out"
                .formatted(path(path, wanted.get(i))));
      }
      positions[i] = position;
    }
    return positions;
  }
}
