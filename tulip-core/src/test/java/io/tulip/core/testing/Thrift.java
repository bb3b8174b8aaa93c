package io.tulip.core.testing;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TSet;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TIOStreamTransport;

/** A Thrift value with no schema, which libthrift writes exactly as it is given. */
public record Thrift(byte type, Writer writer) {
  /** Writes a value without its field header. */
  public interface Writer {
    void writeTo(TProtocol out) throws TException;
  }

  /** One field of a struct. */
  public record Member(int id, Thrift value) {}

  public byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      writer.writeTo(new TCompactProtocol(new TIOStreamTransport(bytes)));
    } catch (TException e) {
      throw new AssertionError(e);
    }
    return bytes.toByteArray();
  }

  public static Thrift bool(boolean value) {
    return new Thrift(TType.BOOL, out -> out.writeBool(value));
  }

  public static Thrift i8(long value) {
    return new Thrift(TType.BYTE, out -> out.writeByte((byte) value));
  }

  public static Thrift i16(long value) {
    return new Thrift(TType.I16, out -> out.writeI16((short) value));
  }

  public static Thrift i32(long value) {
    return new Thrift(TType.I32, out -> out.writeI32((int) value));
  }

  public static Thrift i64(long value) {
    return new Thrift(TType.I64, out -> out.writeI64(value));
  }

  public static Thrift float64(double value) {
    return new Thrift(TType.DOUBLE, out -> out.writeDouble(value));
  }

  public static Thrift string(String value) {
    return new Thrift(TType.STRING, out -> out.writeString(value));
  }

  public static Thrift binary(byte[] value) {
    return new Thrift(TType.STRING, out -> out.writeBinary(ByteBuffer.wrap(value)));
  }

  public static Thrift uuid(UUID value) {
    return new Thrift(TType.UUID, out -> out.writeUuid(value));
  }

  public static Thrift list(byte elementType, List<Thrift> elements) {
    return container(
        TType.LIST, out -> out.writeListBegin(new TList(elementType, elements.size())), elements);
  }

  public static Thrift set(byte elementType, List<Thrift> elements) {
    return container(
        TType.SET, out -> out.writeSetBegin(new TSet(elementType, elements.size())), elements);
  }

  /** Keys and values alternate in {@code parts}. */
  public static Thrift map(byte keyType, byte valueType, List<Thrift> parts) {
    return container(
        TType.MAP, out -> out.writeMapBegin(new TMap(keyType, valueType, parts.size() / 2)), parts);
  }

  public static Member field(int id, Thrift value) {
    return new Member(id, value);
  }

  public static Thrift struct(Member... fields) {
    return struct(List.of(fields));
  }

  public static Thrift struct(List<Member> fields) {
    return new Thrift(
        TType.STRUCT,
        out -> {
          out.writeStructBegin(new TStruct());
          for (Member field : fields) {
            out.writeFieldBegin(new TField("", field.value.type, (short) field.id));
            field.value.writer.writeTo(out);
          }
          out.writeFieldStop();
          out.writeStructEnd();
        });
  }

  private static Thrift container(byte type, Writer header, List<Thrift> parts) {
    return new Thrift(
        type,
        out -> {
          header.writeTo(out);
          for (Thrift part : parts) {
            part.writer.writeTo(out);
          }
        });
  }
}
