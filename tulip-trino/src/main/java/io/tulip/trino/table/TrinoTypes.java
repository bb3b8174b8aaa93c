package io.tulip.trino.table;

import io.trino.plugin.hive.HiveColumnHandle;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.BooleanType;
import io.trino.spi.type.CharType;
import io.trino.spi.type.DateType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.IntegerType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RealType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.SmallintType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.TinyintType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trino.spi.type.VarbinaryType;
import io.trino.spi.type.VarcharType;
import io.tulip.core.TulipException;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Tulip's types as Trino's, and back. */
public final class TrinoTypes {
  private static final TypeOperators OPERATORS = new TypeOperators();

  private TrinoTypes() {}

  /** A local time is a {@code timestamp}, and an instant a {@code timestamp with time zone}. */
  public static Type of(Field field) {
    return of(field.type(), LocalTimes.areZoneless(field));
  }

  /** The metastore's column list, for a table without a history. Fields are numbered in order. */
  static StructType structOf(List<HiveColumnHandle> columns) {
    return structOf(
        "",
        columns.stream().map(column -> RowType.field(column.getName(), column.getType())).toList());
  }

  private static Type of(io.tulip.core.schema.Type type, boolean isZoneless) {
    if (type instanceof StructType struct) {
      return RowType.from(
          struct.fields().stream().map(field -> RowType.field(field.key(), of(field))).toList());
    }
    if (type instanceof ContainerType container) {
      List<Type> parts =
          container.parts().stream().map(part -> of(part.type(), isZoneless)).toList();
      return parts.size() == 1
          ? new ArrayType(parts.get(0))
          : new MapType(parts.get(0), parts.get(1), OPERATORS);
    }
    ScalarType scalar = (ScalarType) type;
    int size = scalar.precision();
    return switch (scalar.kind()) {
      case BOOLEAN -> BooleanType.BOOLEAN;
      case TINYINT -> TinyintType.TINYINT;
      case SMALLINT -> SmallintType.SMALLINT;
      case INT -> IntegerType.INTEGER;
      case BIGINT -> BigintType.BIGINT;
      case FLOAT -> RealType.REAL;
      case DOUBLE -> DoubleType.DOUBLE;
      case DECIMAL -> DecimalType.createDecimalType(size, scalar.scale());
      case STRING -> VarcharType.VARCHAR;
      case VARCHAR -> VarcharType.createVarcharType(size);
      case CHAR -> CharType.createCharType(size);
      case BINARY -> VarbinaryType.VARBINARY;
      case DATE -> DateType.DATE;
      case TIMESTAMP ->
          isZoneless
              ? TimestampType.createTimestampType(size)
              : TimestampWithTimeZoneType.createTimestampWithTimeZoneType(size);
    };
  }

  private static StructType structOf(String parent, List<RowType.Field> named) {
    List<Field> fields = new ArrayList<>();
    for (RowType.Field field : named) {
      String name = field.getName().orElseThrow();
      String path = parent.isEmpty() ? name : parent + "." + name;
      fields.add(Field.of(fields.size() + 1, name, fromTrino(path, field.getType())));
    }
    return new StructType(fields);
  }

  private static io.tulip.core.schema.Type fromTrino(String path, Type type) {
    if (type instanceof RowType row) {
      return structOf(path, row.getFields());
    }
    if (type instanceof ArrayType array) {
      return new io.tulip.core.schema.ArrayType(fromTrino(path, array.getElementType()), true);
    }
    return type instanceof MapType map
        ? new io.tulip.core.schema.MapType(
            scalarOf(path, map.getKeyType()), fromTrino(path, map.getValueType()), true)
        : scalarOf(path, type);
  }

  private static ScalarType scalarOf(String path, Type type) {
    if (type instanceof DecimalType decimal) {
      return new ScalarType(Kind.DECIMAL, decimal.getPrecision(), decimal.getScale());
    }
    if (type instanceof CharType text) {
      return new ScalarType(Kind.CHAR, text.getLength(), 0);
    }
    if (type instanceof VarcharType text && !text.isUnbounded()) {
      return new ScalarType(Kind.VARCHAR, text.getBoundedLength(), 0);
    }
    if (type instanceof TimestampType) {
      return ScalarType.TIMESTAMP;
    }
    return EnumSet.complementOf(EnumSet.of(Kind.DECIMAL, Kind.CHAR, Kind.VARCHAR, Kind.TIMESTAMP))
        .stream()
        .map(ScalarType::of)
        .filter(scalar -> of(scalar, true).equals(type))
        .findAny()
        .orElseThrow(
            () ->
                new TulipException(
                    "column %s has the type %s, which is not supported; %s"
                        .formatted(path, type, ScalarType.SUPPORTED)));
  }
}
