package io.tulip.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Random {@link Values}, many of them at their type's edges or small enough to survive a retype.
 * Times stay within the years 1 to 9999, which every engine holds.
 */
public final class RandomValues {
  private static final List<Double> DOUBLES =
      List.of(
          0.0,
          -0.0,
          1.0,
          0.1,
          2e23,
          1e7,
          1e-3,
          0x1p63,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          Double.MIN_VALUE,
          Double.MAX_VALUE,
          (double) Float.MIN_VALUE,
          (double) Float.MAX_VALUE);
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "a",
          "a ",
          "a\0",
          "Ab",
          "0",
          "1",
          "42",
          "-7",
          "007",
          "1.0",
          "1.50",
          "TRUE",
          "NaN",
          "2021-03-14",
          "2021-03-14 02:30:00.5",
          "日本語",
          "🌷",
          "it's\n\"x\"",
          "TULIP\1",
          "long".repeat(12),
          "long".repeat(13));
  private static final List<LocalDateTime> TIMES =
      Stream.of(
              "0001-01-01T00:00",
              "1500-01-01T00:00",
              "1969-12-31T23:59:59.5",
              "1969-12-31T23:59:59.999999999",
              "1970-01-01T00:00",
              "2021-03-14T02:30:00.123456789",
              "9999-12-31T23:59:59.999999999")
          .map(LocalDateTime::parse)
          .toList();

  private final Random random;

  public RandomValues(Random random) {
    this.random = random;
  }

  public List<List<Object>> rows(StructType columns, int count) {
    return Stream.generate(() -> fields(columns)).limit(count).toList();
  }

  /** A value that is not NULL, though its parts may be. */
  public Object value(Type type) {
    if (type instanceof ArrayType array) {
      return Stream.generate(() -> part(array.element(), array.nullable())).limit(size()).toList();
    }
    if (type instanceof MapType map) {
      Map<Object, Object> pairs = new LinkedHashMap<>();
      for (int left = size(); left > 0; left--) {
        pairs.put(scalar(map.key()), part(map.value(), map.nullable()));
      }
      return pairs;
    }
    return type instanceof StructType struct ? fields(struct) : scalar((ScalarType) type);
  }

  private List<Object> fields(StructType struct) {
    return struct.fields().stream().map(field -> part(field.type(), true)).toList();
  }

  private Object part(Type type, boolean nullable) {
    return nullable && random.nextInt(5) == 0 ? null : value(type);
  }

  private int size() {
    return random.nextInt(40) == 0 ? 14 + random.nextInt(3) : random.nextInt(3);
  }

  private Object scalar(ScalarType type) {
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> integer(Byte.SIZE);
      case SMALLINT -> integer(Short.SIZE);
      case INT -> integer(Integer.SIZE);
      case BIGINT -> integer(Long.SIZE);
      case FLOAT -> (float) floating();
      case DOUBLE -> floating();
      case DECIMAL -> decimal(type);
      case STRING -> text(Integer.MAX_VALUE);
      case VARCHAR -> text(type.precision());
      case CHAR -> text(type.precision()).replaceFirst(" +\\z", "");
      case BINARY -> ByteBuffer.wrap(bytes());
      case DATE -> time(9).toLocalDate();
      case TIMESTAMP -> time(type.precision());
    };
  }

  private long integer(int bits) {
    return switch (random.nextInt(8)) {
      case 0 -> Long.MIN_VALUE >> (Long.SIZE - bits);
      case 1 -> Long.MAX_VALUE >> (Long.SIZE - bits);
      case 2, 3 -> random.nextLong() >> (Long.SIZE - 1 - random.nextInt(bits));
      default -> random.nextInt(5) - 1;
    };
  }

  private double floating() {
    return switch (random.nextInt(4)) {
      case 0 -> oneOf(DOUBLES);
      case 1 -> Double.longBitsToDouble(random.nextLong());
      case 2 -> integer(20) / 100.0;
      default -> integer(Long.SIZE);
    };
  }

  private BigDecimal decimal(ScalarType type) {
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    BigInteger unscaled =
        switch (random.nextInt(4)) {
          case 0 -> limit.subtract(BigInteger.ONE);
          case 1 -> new BigInteger(random.nextInt(128), random);
          default ->
              BigInteger.valueOf(random.nextInt(4)).multiply(BigInteger.TEN.pow(type.scale()));
        };
    BigDecimal value = new BigDecimal(unscaled.mod(limit), type.scale());
    return random.nextInt(3) == 0 ? value.negate() : value;
  }

  private String text(int maxCharacters) {
    String text = random.nextInt(4) == 0 ? Long.toString(integer(Long.SIZE)) : oneOf(TEXTS);
    int[] characters = text.codePoints().limit(maxCharacters).toArray();
    return new String(characters, 0, characters.length);
  }

  private byte[] bytes() {
    byte[] bytes = text(Integer.MAX_VALUE).getBytes(UTF_8);
    switch (random.nextInt(4)) {
      case 0 -> random.nextBytes(bytes);
      case 1 -> Arrays.fill(bytes, (byte) 0xff);
      default -> {}
    }
    return bytes;
  }

  private LocalDateTime time(int digits) {
    LocalDateTime time =
        random.nextBoolean()
            ? oneOf(TIMES)
            : LocalDateTime.ofEpochSecond(
                random.nextInt(), random.nextInt(1_000_000_000), ZoneOffset.UTC);
    return time.truncatedTo(ModelCasts.unit(digits));
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
