package io.tulip.core.testing;

import static io.tulip.core.testing.Schemas.type;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TIOStreamTransport;

/** Reads a row into {@link Values} with libthrift. It fails on anything the columns do not have. */
public final class OracleReader {
  private static final StructType TIMESTAMP =
      (StructType) type("struct<1: micros bigint, 2: nanos smallint>");

  private final TProtocol in;

  private OracleReader(TProtocol in) {
    this.in = in;
  }

  public static List<Object> read(StructType columns, byte[] row) {
    ByteArrayInputStream bytes = new ByteArrayInputStream(row);
    try {
      List<Object> values =
          new OracleReader(new TCompactProtocol(new TIOStreamTransport(bytes))).fields(columns);
      assertThat(bytes.available()).as("bytes after the row").isZero();
      return values;
    } catch (TException e) {
      throw new AssertionError(e);
    }
  }

  private List<Object> fields(StructType struct) throws TException {
    List<Integer> ids = struct.fields().stream().map(Field::id).toList();
    Object[] values = new Object[ids.size()];
    in.readStructBegin();
    for (TField header; (header = in.readFieldBegin()).type != TType.STOP; ) {
      assertThat(ids).contains((int) header.id);
      int index = ids.indexOf((int) header.id);
      values[index] = value(struct.fields().get(index).type(), false, header.type);
    }
    in.readStructEnd();
    return Arrays.asList(values);
  }

  private Object value(Type type, boolean boxed, byte wireType) throws TException {
    assertThat(wireType).isEqualTo(OracleWriter.wireType(type, boxed));
    if (boxed) {
      return fields(new StructType(List.of(Field.of(1, "value", type)))).get(0);
    }
    if (type instanceof ArrayType array) {
      TList header = in.readListBegin();
      List<Object> elements = new ArrayList<>();
      for (int i = 0; i < header.size; i++) {
        elements.add(value(array.element(), array.nullable(), header.elemType));
      }
      return elements;
    }
    if (type instanceof MapType map) {
      TMap header = in.readMapBegin();
      Map<Object, Object> pairs = new LinkedHashMap<>();
      for (int i = 0; i < header.size; i++) {
        pairs.put(
            value(map.key(), false, header.keyType),
            value(map.value(), map.nullable(), header.valueType));
      }
      return pairs;
    }
    return type instanceof StructType struct ? fields(struct) : scalar((ScalarType) type);
  }

  private Object scalar(ScalarType type) throws TException {
    return switch (type.kind()) {
      case BOOLEAN -> in.readBool();
      case TINYINT -> (long) in.readByte();
      case SMALLINT -> (long) in.readI16();
      case INT -> (long) in.readI32();
      case BIGINT -> in.readI64();
      case FLOAT -> (float) in.readDouble();
      case DOUBLE -> in.readDouble();
      case STRING, VARCHAR, CHAR -> in.readString();
      case BINARY -> ByteBuffer.wrap(bytes());
      case DECIMAL ->
          new BigDecimal(
              type.precision() <= 18 ? BigInteger.valueOf(in.readI64()) : new BigInteger(bytes()),
              type.scale());
      case DATE -> LocalDate.ofEpochDay(in.readI32());
      case TIMESTAMP -> timestamp(type.precision());
    };
  }

  private LocalDateTime timestamp(int digits) throws TException {
    LocalDateTime epoch = LocalDate.EPOCH.atStartOfDay();
    if (digits < 9) {
      return epoch.plus(in.readI64(), digits == 3 ? ChronoUnit.MILLIS : ChronoUnit.MICROS);
    }
    List<Object> parts = fields(TIMESTAMP);
    return epoch
        .plus((Long) parts.get(0), ChronoUnit.MICROS)
        .plusNanos((Long) Objects.requireNonNullElse(parts.get(1), 0L));
  }

  private byte[] bytes() throws TException {
    ByteBuffer buffer = in.readBinary();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }
}
