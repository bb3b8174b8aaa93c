package io.tulip.core.testing;

import static io.tulip.core.testing.Thrift.bool;
import static io.tulip.core.testing.Thrift.field;
import static io.tulip.core.testing.Thrift.float64;
import static io.tulip.core.testing.Thrift.i16;
import static io.tulip.core.testing.Thrift.i32;
import static io.tulip.core.testing.Thrift.i64;
import static io.tulip.core.testing.Thrift.i8;
import static io.tulip.core.testing.Thrift.list;
import static io.tulip.core.testing.Thrift.map;
import static io.tulip.core.testing.Thrift.set;
import static io.tulip.core.testing.Thrift.string;
import static io.tulip.core.testing.Thrift.struct;
import static io.tulip.core.testing.Thrift.uuid;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.thrift.protocol.TType;

/** Random Thrift that follows no schema: a few IDs, each of which comes in any wire type. */
public final class RandomThrift {
  private static final byte[] TYPES = {
    TType.BOOL,
    TType.BYTE,
    TType.I16,
    TType.I32,
    TType.I64,
    TType.DOUBLE,
    TType.STRING,
    TType.UUID,
    TType.LIST,
    TType.SET,
    TType.MAP,
    TType.STRUCT
  };
  private static final int SCALAR_TYPES = 8;
  private static final int[] IDS = {Short.MIN_VALUE, -1, 0, 1, 2, 17, 33, 256, Short.MAX_VALUE};

  private final Random values;
  private final Random disorder;

  /** Two of these with one seed make the same rows; {@code canonical} only decides their form. */
  public RandomThrift(long seed, boolean canonical) {
    values = new Random(seed);
    disorder = canonical ? null : new Random(~seed);
  }

  public List<byte[]> rows(int count) {
    return Stream.generate(() -> value(TType.STRUCT, 3).toBytes()).limit(count).toList();
  }

  private Thrift value(byte type, int depth) {
    long number = values.nextLong() >> values.nextInt(Long.SIZE);
    return switch (type) {
      case TType.BOOL -> bool(number % 2 == 0);
      case TType.BYTE -> i8(number);
      case TType.I16 -> i16(number);
      case TType.I32 -> i32(number);
      case TType.I64 -> i64(number);
      case TType.DOUBLE -> float64(number / 100.0);
      case TType.STRING -> string(Long.toString(number).repeat(values.nextInt(3)));
      case TType.UUID -> uuid(new UUID(number, ~number));
      case TType.STRUCT -> struct(fields(depth - 1));
      default -> container(type, depth - 1);
    };
  }

  private List<Thrift.Member> fields(int depth) {
    List<Thrift.Member> fields = new ArrayList<>();
    for (int id : IDS) {
      if (values.nextInt(3) == 0) {
        fields.add(field(id, value(anyType(depth), depth)));
      }
    }
    if (disorder != null && !fields.isEmpty() && disorder.nextInt(3) == 0) {
      Collections.shuffle(fields, disorder);
      fields.add(0, field(fields.get(disorder.nextInt(fields.size())).id(), string("overwritten")));
    }
    return fields;
  }

  private Thrift container(byte type, int depth) {
    byte key = anyType(depth);
    byte element = anyType(depth);
    List<Thrift> parts = new ArrayList<>();
    for (int left = values.nextInt(12) == 0 ? 14 + values.nextInt(3) : values.nextInt(3);
        left > 0;
        left--) {
      if (type == TType.MAP) {
        parts.add(value(key, depth));
      }
      parts.add(value(element, depth));
    }
    return switch (type) {
      case TType.LIST -> list(element, parts);
      case TType.SET -> set(element, parts);
      default -> map(key, element, parts);
    };
  }

  private byte anyType(int depth) {
    return TYPES[values.nextInt(depth > 0 ? TYPES.length : SCALAR_TYPES)];
  }
}
