package io.tulip.it.data;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.serde.table.HiveTypes;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** {@link Values} as Hive's standard Java objects. Only dates and timestamps differ by version. */
public record HiveObjects(
    Function<LocalDate, Object> date, Function<LocalDateTime, Object> timestamp) {
  public static HiveObjects ofHive4() {
    return new HiveObjects(
        date -> org.apache.hadoop.hive.common.type.Date.ofEpochDay((int) date.toEpochDay()),
        time ->
            org.apache.hadoop.hive.common.type.Timestamp.ofEpochSecond(
                time.toEpochSecond(ZoneOffset.UTC), time.getNano()));
  }

  /** As Spark passes them: a timestamp is an instant, which Tulip stores as its time in UTC. */
  public static HiveObjects ofHive2() {
    return new HiveObjects(
        java.sql.Date::valueOf, time -> java.sql.Timestamp.from(time.toInstant(ZoneOffset.UTC)));
  }

  public static ObjectInspector inspector(Type type) {
    return TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(HiveTypes.toHive(type));
  }

  public Object of(Type type, Object value) {
    if (value == null) {
      return null;
    }
    if (type instanceof StructType struct) {
      return IntStream.range(0, struct.fields().size())
          .mapToObj(i -> of(struct.fields().get(i).type(), ((List<?>) value).get(i)))
          .toList();
    }
    if (type instanceof ArrayType array) {
      return ((List<?>) value).stream().map(each -> of(array.element(), each)).toList();
    }
    if (type instanceof MapType map) {
      Map<Object, Object> pairs = new LinkedHashMap<>();
      ((Map<?, ?>) value)
          .forEach((key, each) -> pairs.put(of(map.key(), key), of(map.value(), each)));
      return pairs;
    }
    ScalarType scalar = (ScalarType) type;
    return switch (scalar.kind()) {
      case DECIMAL -> HiveDecimal.create((BigDecimal) value);
      case VARCHAR -> new HiveVarchar((String) value, scalar.precision());
      case CHAR -> new HiveChar((String) value, scalar.precision());
      case DATE -> date.apply((LocalDate) value);
      case TIMESTAMP -> timestamp.apply((LocalDateTime) value);
      default -> value;
    };
  }
}
