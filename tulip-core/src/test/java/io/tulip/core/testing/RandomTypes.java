package io.tulip.core.testing;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;

/** Random types of every kind. {@code depth} bounds their nesting. */
public final class RandomTypes {
  private final Random random;

  public RandomTypes(Random random) {
    this.random = random;
  }

  /** A version 1 whose IDs have gaps, and are not in column order. */
  public History history(int depth) {
    return History.of("t", OptionalInt.of(random.nextInt()), 1, struct(depth));
  }

  public StructType struct(int depth) {
    List<Field> fields = new ArrayList<>();
    for (int id = 0, left = 1 + random.nextInt(4); left > 0; left--) {
      id += random.nextInt(6) == 0 ? 14 + random.nextInt(4) : 1;
      fields.add(Field.of(id, "f" + id, any(depth)));
    }
    Collections.shuffle(fields, random);
    return new StructType(fields);
  }

  public Type any(int depth) {
    return switch (random.nextInt(depth > 0 ? 6 : 1)) {
      case 1 -> new ArrayType(any(depth - 1), random.nextBoolean());
      case 2 -> new MapType(scalar(), any(depth - 1), random.nextBoolean());
      case 3 -> struct(depth - 1);
      default -> scalar();
    };
  }

  public ScalarType scalar() {
    Kind kind = Kind.values()[random.nextInt(Kind.values().length)];
    return switch (kind) {
      case DECIMAL -> {
        int precision = oneOf(1, 5, 10, 18, 19, 25, 38);
        yield new ScalarType(kind, precision, Math.min(precision, oneOf(0, 0, 1, 2, 6, 38)));
      }
      case VARCHAR, CHAR -> new ScalarType(kind, oneOf(1, 4, 30, 255), 0);
      case TIMESTAMP -> ScalarType.timestamp(oneOf(3, 6, 9));
      default -> ScalarType.of(kind);
    };
  }

  private int oneOf(int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
