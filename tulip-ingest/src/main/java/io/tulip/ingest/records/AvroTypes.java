package io.tulip.ingest.records;

import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The Tulip types that hold an Avro schema's values. */
final class AvroTypes {
  /** Leaves the type to inference: for a union of several, a record inside itself, or only null. */
  private static final Type OPEN = StructType.EMPTY;

  private final Set<String> enclosing = new HashSet<>();
  private int fieldCount;

  private AvroTypes() {}

  static StructType of(Schema record) {
    return (StructType) new AvroTypes().typeOf(record);
  }

  /** The type of a logical date, timestamp or decimal. Other logical types keep their base's. */
  static @Nullable ScalarType logical(Schema schema) {
    LogicalType logical = schema.getLogicalType();
    if (logical instanceof LogicalTypes.Decimal decimal) {
      return decimal.getPrecision() > DecimalDomain.MAX_DIGITS
          ? ScalarType.STRING
          : new ScalarType(Kind.DECIMAL, decimal.getPrecision(), decimal.getScale());
    }
    return switch (logical == null ? "" : logical.getName()) {
      case "date" -> ScalarType.of(Kind.DATE);
      case "timestamp-millis", "local-timestamp-millis" -> ScalarType.timestamp(3);
      case "timestamp-micros", "local-timestamp-micros" -> ScalarType.timestamp(6);
      case "timestamp-nanos", "local-timestamp-nanos" -> ScalarType.TIMESTAMP;
      default -> null;
    };
  }

  private Type typeOf(Schema schema) {
    ScalarType logical = logical(schema);
    if (logical != null) {
      return logical;
    }
    return switch (schema.getType()) {
      case RECORD -> record(schema);
      case ARRAY -> new ArrayType(typeOf(schema.getElementType()), true);
      case MAP -> new MapType(ScalarType.STRING, typeOf(schema.getValueType()), true);
      case UNION -> {
        List<Schema> branches =
            schema.getTypes().stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
        yield branches.size() == 1 ? typeOf(branches.get(0)) : OPEN;
      }
      case BOOLEAN -> ScalarType.of(Kind.BOOLEAN);
      case INT -> ScalarType.INT;
      case LONG -> ScalarType.BIGINT;
      case FLOAT -> ScalarType.of(Kind.FLOAT);
      case DOUBLE -> ScalarType.of(Kind.DOUBLE);
      case BYTES, FIXED -> ScalarType.of(Kind.BINARY);
      case STRING, ENUM -> ScalarType.STRING;
      case NULL -> OPEN;
    };
  }

  private Type record(Schema schema) {
    if (!enclosing.add(schema.getFullName())) {
      return OPEN;
    }
    // A record that is named once may be used many times, at every depth.
    fieldCount += schema.getFields().size();
    if (fieldCount > Limits.MAX_PATHS) {
      throw new TulipException(
          "this Avro file's schema has more than the limit of "
              + Limits.MAX_PATHS
              + " fields in all");
    }
    List<Field> fields =
        schema.getFields().stream()
            .map(field -> Field.of(0, field.name(), typeOf(field.schema())))
            .toList();
    enclosing.remove(schema.getFullName());
    return new StructType(fields);
  }
}
