package io.tulip.it.data;

import static java.util.stream.Collectors.joining;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded types and {@link Values}, with the edges of each type far more often than by chance. */
public final class RandomData {
  private static final List<String> SCALARS =
      List.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal(5,2)",
          "decimal(18,0)",
          "decimal(18,18)",
          "decimal(19,4)",
          "decimal(38,0)",
          "decimal(38,10)",
          "decimal(38,38)",
          "string",
          "varchar(5)",
          "char(4)",
          "binary",
          "date",
          "timestamp(3)",
          "timestamp(6)",
          "timestamp");
  private static final List<String> KEYS =
      List.of("string", "int", "bigint", "date", "varchar(5)", "decimal(5,2)");
  private static final int[] CHARACTERS = "abAB01 '\\é漢字😀".codePoints().toArray();
  // Longer than one of Hive's batches.
  private static final int LONG_LIST = 1_500;

  private final Random random;

  public RandomData(long seed) {
    random = new Random(seed);
  }

  /** A history with a column c0, c1 and so on for each scalar type, and then some nested ones. */
  public String history(int nestedColumns) {
    List<String> types = new ArrayList<>(SCALARS);
    types.add("array<decimal(5,2)>");
    types.add("array<struct<1: t timestamp, 2: d decimal(38,10), 3: s string> not null>");
    for (int i = 0; i < nestedColumns; i++) {
      types.add(nestedType(3));
    }
    return "random v1 {" + fields(types) + "}";
  }

  public List<List<Object>> rows(StructType columns, int count) {
    return Stream.generate(() -> struct(columns, 0)).limit(count).toList();
  }

  private String type(int depth) {
    return depth == 0 || random.nextBoolean() ? pick(SCALARS) : nestedType(depth);
  }

  private String nestedType(int depth) {
    String end = random.nextInt(3) == 0 ? " not null>" : ">";
    return switch (random.nextInt(3)) {
      case 0 -> "array<" + type(depth - 1) + end;
      case 1 -> "map<" + pick(KEYS) + ", " + type(depth - 1) + end;
      default -> "struct<" + fields(Stream.generate(() -> type(depth - 1)).limit(3).toList()) + ">";
    };
  }

  /** IDs have gaps and are out of order, as after many changes. */
  private String fields(List<String> types) {
    List<Integer> ids =
        random.ints(1, 12 * types.size()).distinct().limit(types.size()).boxed().toList();
    return IntStream.range(0, types.size())
        .mapToObj(i -> ids.get(i) + ": c" + i + " " + types.get(i))
        .collect(joining(", "));
  }

  private List<Object> struct(StructType struct, int depth) {
    return struct.fields().stream().map(field -> value(field.type(), true, depth)).toList();
  }

  private Object value(Type type, boolean nullable, int depth) {
    if (nullable && random.nextInt(6) == 0) {
      return null;
    }
    if (type instanceof StructType struct) {
      return struct(struct, depth + 1);
    }
    if (type instanceof ArrayType array) {
      int size = depth == 0 && random.nextInt(700) == 0 ? LONG_LIST : random.nextInt(4);
      return Stream.generate(() -> value(array.element(), array.nullable(), depth + 1))
          .limit(size)
          .toList();
    }
    if (type instanceof MapType map) {
      Map<Object, Object> pairs = new LinkedHashMap<>();
      for (int left = random.nextInt(4); left > 0; left--) {
        pairs.put(scalar(map.key()), value(map.value(), map.nullable(), depth + 1));
      }
      return pairs;
    }
    return scalar((ScalarType) type);
  }

  private Object scalar(ScalarType type) {
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> (byte) integer(8);
      case SMALLINT -> (short) integer(16);
      case INT -> (int) integer(32);
      case BIGINT -> integer(64);
      case FLOAT -> (float) floating();
      case DOUBLE -> floating();
      case DECIMAL -> decimal(type);
      case STRING -> text(12);
      case VARCHAR -> text(type.precision());
      case CHAR -> text(type.precision()).stripTrailing();
      case BINARY -> bytes();
      case DATE -> date();
      case TIMESTAMP -> timestamp(type.precision());
    };
  }

  private long integer(int bits) {
    long any = random.nextLong() >> random.nextInt(64);
    return pick(List.of(0L, Long.MIN_VALUE, Long.MAX_VALUE, any, any, random.nextLong()))
        >> (64 - bits);
  }

  private double floating() {
    return random.nextInt(5) == 0
        ? pick(
            List.of(
                Double.NaN,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY,
                Double.MIN_VALUE,
                0.0))
        : pick(List.of(random.nextGaussian(), random.nextInt(10_000) / 100.0));
  }

  private BigDecimal decimal(ScalarType type) {
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    BigInteger any = new BigInteger(random.nextInt(128), random).mod(limit);
    BigInteger round = BigInteger.TEN.pow(random.nextInt(type.precision()));
    BigInteger digits =
        pick(List.of(BigInteger.ZERO, limit.subtract(BigInteger.ONE), round, any, any));
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
  }

  private String text(int maxCharacters) {
    int[] text =
        random
            .ints(random.nextInt(maxCharacters + 1), 0, CHARACTERS.length)
            .map(i -> CHARACTERS[i])
            .toArray();
    return new String(text, 0, text.length);
  }

  /** ASCII, since Hive shows a nested binary as text. */
  private byte[] bytes() {
    byte[] bytes = new byte[random.nextInt(6)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) random.nextInt(128);
    }
    return bytes;
  }

  /** From 1901 on: before that, the calendars of the oracles differ. */
  private LocalDate date() {
    return LocalDate.ofEpochDay(random.nextInt(-25_000, pick(List.of(25_000, 2_932_896))));
  }

  private LocalDateTime timestamp(int digits) {
    int unit = (int) Math.pow(10, 9 - random.nextInt(digits + 1));
    return date()
        .atStartOfDay()
        .plusSeconds(random.nextInt(86_400))
        .withNano(random.nextInt(1_000_000_000) / unit * unit);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
