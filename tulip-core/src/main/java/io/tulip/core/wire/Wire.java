package io.tulip.core.wire;

import io.tulip.core.CorruptDataException;
import io.tulip.core.Internal;
import java.util.List;

/** The compact protocol's type codes. Plain ints, because the row loops switch on them. */
@Internal
public final class Wire {
  public static final int STOP = 0;

  /** The protocol has two codes for booleans; the cursor reports both as this one. */
  public static final int BOOL = 1;

  public static final int I8 = 3;
  public static final int I16 = 4;
  public static final int I32 = 5;
  public static final int I64 = 6;
  public static final int DOUBLE = 7;
  public static final int BINARY = 8;
  public static final int LIST = 9;
  public static final int SET = 10;
  public static final int MAP = 11;
  public static final int STRUCT = 12;
  public static final int UUID = 13;

  /** The ID of the value in the struct that boxes an element which may be NULL. */
  public static final int BOXED_ID = 1;

  /** The IDs in the struct of a nanosecond timestamp. */
  public static final int MICROS_ID = 1;

  public static final int NANOS_ID = 2;

  public static final int UUID_BYTES = 16;

  static final int TRUE = 1;
  static final int FALSE = 2;

  private static final List<String> NAMES =
      List.of("stop bool bool i8 i16 i32 i64 double binary list set map struct uuid".split(" ", 0));

  private Wire() {}

  /** The greatest value of a boolean's or an integer's type. For any other, that of a long. */
  public static long maxInteger(int type) {
    return switch (type) {
      case BOOL -> 1;
      case I8 -> Byte.MAX_VALUE;
      case I16 -> Short.MAX_VALUE;
      case I32 -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  /** What Thrift's IDL calls a type. */
  public static String name(int type) {
    return NAMES.get(type);
  }

  public static boolean isValid(int type) {
    return type == BOOL || (type >= I8 && type <= UUID);
  }

  public static boolean isInteger(int type) {
    return type <= I64;
  }

  public static boolean isList(int type) {
    return type == LIST || type == SET;
  }

  /** The nesting depth of a container's elements. A struct is free, since it may be only a box. */
  public static int elementDepth(int depth, int elementType) {
    return elementType == STRUCT ? depth : depth + 1;
  }

  /** Fails unless a value that arrived as {@code actual} reads as {@code expected}. */
  public static void require(int expected, int actual, String field) {
    if (actual != expected && !(expected == LIST && actual == SET)) {
      throw new CorruptDataException(
          "field %s arrived as Thrift %s where its history says %s; its writer used another schema"
              .formatted(field, NAMES.get(actual), NAMES.get(expected)));
    }
  }
}
