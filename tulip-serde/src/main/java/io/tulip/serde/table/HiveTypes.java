package io.tulip.serde.table;

import io.tulip.core.TulipException;
import io.tulip.core.scalar.Shape;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.table.SqlTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Tulip's types as Hive's, and back. */
public final class HiveTypes {
  private HiveTypes() {}

  /** Hive has one timestamp, and no {@code not null} in containers. */
  public static TypeInfo toHive(Type type) {
    if (type instanceof StructType struct) {
      return TypeInfoFactory.getStructTypeInfo(
          struct.fields().stream().map(Field::key).toList(),
          struct.fields().stream().map(field -> toHive(field.type())).toList());
    }
    if (type instanceof ArrayType array) {
      return TypeInfoFactory.getListTypeInfo(toHive(array.element()));
    }
    if (type instanceof MapType map) {
      return TypeInfoFactory.getMapTypeInfo(toHive(map.key()), toHive(map.value()));
    }
    return TypeInfoFactory.getPrimitiveTypeInfo(SqlTypes.spell(type));
  }

  /** The type that holds every value of Hive's. Fields are numbered by their position. */
  public static Type fromHive(String path, TypeInfo type) {
    if (type instanceof StructTypeInfo) {
      // Through an inspector, since the type's own lists are of another class in Hive 2.3.
      List<? extends StructField> fields =
          ((StructObjectInspector) TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type))
              .getAllStructFieldRefs();
      return toStruct(
          path,
          fields.stream().map(StructField::getFieldName).toList(),
          fields.stream()
              .map(
                  field ->
                      TypeInfoUtils.getTypeInfoFromObjectInspector(field.getFieldObjectInspector()))
              .toList(),
          Arrays.asList(new String[fields.size()]));
    }
    if (type instanceof ListTypeInfo list) {
      return new ArrayType(fromHive(path, list.getListElementTypeInfo()), true);
    }
    if (type instanceof MapTypeInfo map
        && fromHive(path, map.getMapKeyTypeInfo()) instanceof ScalarType key) {
      return new MapType(key, fromHive(path, map.getMapValueTypeInfo()), true);
    }
    Kind kind = kindOf(type);
    if (kind == null) {
      throw new TulipException(
          "column %s has the type %s, which is not supported; %s"
              .formatted(path, type.getTypeName(), ScalarType.SUPPORTED));
    }
    if (type instanceof DecimalTypeInfo decimal) {
      return new ScalarType(kind, decimal.precision(), decimal.scale());
    }
    if (type instanceof BaseCharTypeInfo text) {
      return new ScalarType(kind, text.getLength(), 0);
    }
    return kind == Kind.TIMESTAMP ? ScalarType.TIMESTAMP : ScalarType.of(kind);
  }

  /** A column list, with types as Hive spells them. */
  public static StructType toStruct(
      List<String> names, List<String> types, List<@Nullable String> comments) {
    return toStruct(
        "", names, types.stream().map(TypeInfoUtils::getTypeInfoFromTypeString).toList(), comments);
  }

  static StructType toStruct(
      String path, List<String> names, List<TypeInfo> types, List<@Nullable String> comments) {
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      int index = fields.size();
      Type type = fromHive(path.isEmpty() ? name : path + "." + name, types.get(index));
      fields.add(Field.of(index + 1, name, type).withComment(comments.get(index)));
    }
    return new StructType(fields);
  }

  /** Whether a column takes Hive's values of a type, perhaps after a check of each. */
  public static boolean takes(ScalarType column, TypeInfo given) {
    Kind kind = kindOf(given);
    boolean isText = kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.CHAR;
    return isText ? column.shape() == Shape.TEXT : kind != null && kind == kindOf(toHive(column));
  }

  /** Null for a type that is not one of Tulip's scalars. */
  public static @Nullable Kind kindOf(TypeInfo type) {
    if (!(type instanceof PrimitiveTypeInfo primitive)) {
      return null;
    }
    return switch (primitive.getPrimitiveCategory()) {
      case BOOLEAN -> Kind.BOOLEAN;
      case BYTE -> Kind.TINYINT;
      case SHORT -> Kind.SMALLINT;
      case INT -> Kind.INT;
      case LONG -> Kind.BIGINT;
      case FLOAT -> Kind.FLOAT;
      case DOUBLE -> Kind.DOUBLE;
      case DECIMAL -> Kind.DECIMAL;
      case STRING -> Kind.STRING;
      case VARCHAR -> Kind.VARCHAR;
      case CHAR -> Kind.CHAR;
      case BINARY -> Kind.BINARY;
      case DATE -> Kind.DATE;
      case TIMESTAMP -> Kind.TIMESTAMP;
      default -> null;
    };
  }
}
