package io.tulip.it.data;

import static io.tulip.it.data.Values.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TIOStreamTransport;

/**
 * Rows as libthrift writes them. It shares no code with Tulip's own encoder, so it is an oracle.
 */
public final class ThriftRows {
  private final TProtocol out;

  private ThriftRows(TProtocol out) {
    this.out = out;
  }

  /** Encodes {@link Values} in canonical form. */
  public static byte[] encode(StructType columns, List<?> row) {
    var bytes = new ByteArrayOutputStream();
    try {
      new ThriftRows(new TCompactProtocol(new TIOStreamTransport(bytes))).writeStruct(columns, row);
    } catch (TException e) {
      throw new AssertionError(e);
    }
    return bytes.toByteArray();
  }

  private void write(Type type, Object value) throws TException {
    if (type instanceof StructType struct) {
      writeStruct(struct, (List<?>) value);
    } else if (type instanceof ArrayType array) {
      Type element = boxedIf(array.nullable(), array.element());
      out.writeListBegin(new TList(thriftType(element), ((List<?>) value).size()));
      for (Object each : (List<?>) value) {
        write(element, array.nullable() ? row(each) : each);
      }
    } else if (type instanceof MapType map) {
      Type values = boxedIf(map.nullable(), map.value());
      Map<?, ?> pairs = (Map<?, ?>) value;
      out.writeMapBegin(new TMap(thriftType(map.key()), thriftType(values), pairs.size()));
      for (Map.Entry<?, ?> pair : pairs.entrySet()) {
        write(map.key(), pair.getKey());
        write(values, map.nullable() ? row(pair.getValue()) : pair.getValue());
      }
    } else {
      writeScalar((ScalarType) type, value);
    }
  }

  private void writeStruct(StructType struct, List<?> values) throws TException {
    List<Field> fields = struct.fields();
    assertThat(values).as("values for %s", struct).hasSameSizeAs(fields);
    out.writeStructBegin(new TStruct());
    for (Field field : fields.stream().sorted(Comparator.comparingInt(Field::id)).toList()) {
      Object value = values.get(fields.indexOf(field));
      if (value != null) {
        out.writeFieldBegin(new TField("", thriftType(field.type()), (short) field.id()));
        write(field.type(), value);
      }
    }
    out.writeFieldStop();
    out.writeStructEnd();
  }

  private void writeScalar(ScalarType type, Object value) throws TException {
    switch (type.kind()) {
      case BOOLEAN -> out.writeBool((Boolean) value);
      case TINYINT -> out.writeByte(((Number) value).byteValue());
      case SMALLINT -> out.writeI16(((Number) value).shortValue());
      case INT -> out.writeI32(((Number) value).intValue());
      case BIGINT -> out.writeI64(((Number) value).longValue());
      case FLOAT -> out.writeDouble(((Number) value).floatValue());
      case DOUBLE -> out.writeDouble(((Number) value).doubleValue());
      case STRING, VARCHAR, CHAR -> out.writeString((String) value);
      case BINARY -> out.writeBinary(ByteBuffer.wrap((byte[]) value));
      case DATE -> out.writeI32((int) ((LocalDate) value).toEpochDay());
      case DECIMAL -> writeDecimal(type, (BigDecimal) value);
      case TIMESTAMP -> writeTimestamp(type, (LocalDateTime) value);
    }
  }

  private void writeDecimal(ScalarType type, BigDecimal value) throws TException {
    BigInteger unscaled = value.setScale(type.scale()).unscaledValue();
    if (type.precision() <= 18) {
      out.writeI64(unscaled.longValueExact());
    } else {
      out.writeBinary(ByteBuffer.wrap(unscaled.toByteArray()));
    }
  }

  private void writeTimestamp(ScalarType type, LocalDateTime time) throws TException {
    long micros = time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.getNano() / 1_000;
    int nanos = time.getNano() % 1_000;
    switch (type.precision()) {
      case 3 -> out.writeI64(micros / 1_000);
      case 6 -> out.writeI64(micros);
      default ->
          writeStruct(
              new StructType(
                  List.of(
                      Field.of(1, "micros", ScalarType.BIGINT),
                      Field.of(2, "nanos", ScalarType.SMALLINT))),
              row(micros, nanos == 0 ? null : nanos));
    }
  }

  private static Type boxedIf(boolean nullable, Type type) {
    return nullable ? new StructType(List.of(Field.of(1, "value", type))) : type;
  }

  private static byte thriftType(Type type) {
    if (!(type instanceof ScalarType scalar)) {
      return type instanceof ArrayType
          ? TType.LIST
          : type instanceof MapType ? TType.MAP : TType.STRUCT;
    }
    return switch (scalar.kind()) {
      case BOOLEAN -> TType.BOOL;
      case TINYINT -> TType.BYTE;
      case SMALLINT -> TType.I16;
      case INT, DATE -> TType.I32;
      case BIGINT -> TType.I64;
      case FLOAT, DOUBLE -> TType.DOUBLE;
      case STRING, VARCHAR, CHAR, BINARY -> TType.STRING;
      case DECIMAL -> scalar.precision() <= 18 ? TType.I64 : TType.STRING;
      case TIMESTAMP -> scalar.precision() == 9 ? TType.STRUCT : TType.I64;
    };
  }
}
