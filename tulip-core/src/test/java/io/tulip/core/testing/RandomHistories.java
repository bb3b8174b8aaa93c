package io.tulip.core.testing;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Random series of schema changes at any depth. Only {@link #withJoinedStructs} merges two fields
 * that both have held a struct; elsewhere all the structs of one chain share their inner IDs.
 */
public final class RandomHistories {
  private final Random random;
  private final RandomTypes types;
  private int version;

  public RandomHistories(Random random) {
    this.random = random;
    this.types = new RandomTypes(random);
  }

  /** The history as it stood at each version, oldest first. Each version makes one change. */
  public List<History> evolve(int versions) {
    List<History> series = new ArrayList<>(List.of(types.history(2)));
    changeAtRandom(series, versions - 1);
    return series;
  }

  /**
   * Two structs change apart, one is dropped, the other comes to continue it, and then changes
   * further. {@link ReferenceModel} does not cover these.
   */
  public List<History> withJoinedStructs() {
    StructType first = types.struct(1);
    StructType second = random.nextBoolean() ? types.struct(1) : withOtherIds(first);
    List<History> series = new ArrayList<>();
    series.add(
        History.of(
            "t",
            OptionalInt.of(1),
            1,
            new StructType(List.of(Field.of(1, "a", first), Field.of(2, "b", second)))));
    for (int i = 0; i < 4; i++) {
      int id = 1 + random.nextInt(2);
      append(
          series,
          row ->
              new StructType(
                  row.fields().stream()
                      .map(field -> field.id() == id ? field.mapStruct(this::change) : field)
                      .toList()));
    }
    append(series, row -> retire(row, row.byId().get(1)));
    append(series, row -> add(row, "b", second, row.byId().get(1), row.byId().get(2)));
    changeAtRandom(series, 3);
    return series;
  }

  private StructType withOtherIds(StructType struct) {
    List<Field> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      Type type = random.nextBoolean() ? field.type() : retype(field.type(), true);
      fields.add(Field.of(fields.size() + 1, field.name(), type));
    }
    return new StructType(fields);
  }

  private void changeAtRandom(List<History> series, int times) {
    for (int i = 0; i < times; i++) {
      append(series, this::change);
    }
  }

  private void append(List<History> series, UnaryOperator<StructType> change) {
    History last = series.get(series.size() - 1);
    version = last.version() + 1;
    StructType changed;
    do {
      changed = change.apply(last.fields());
    } while (changed.equals(last.fields()));
    series.add(History.of(last.name(), last.lineage(), version, changed));
  }

  /** Returns the struct as it is if the change that was drawn does not apply. */
  private StructType change(StructType struct) {
    List<Field> fields = new ArrayList<>(struct.fields());
    List<Field> live = fields.stream().filter(field -> !field.isRetired()).toList();
    List<Field> dropped = fields.stream().filter(field -> isDropped(field, struct)).toList();
    Field field = oneOf(live);
    if (field.type().innerStruct() != null && random.nextInt(3) > 0) {
      fields.set(fields.indexOf(field), field.mapStruct(this::change));
      return new StructType(fields);
    }
    Field old = dropped.isEmpty() ? null : oneOf(dropped);
    String fresh = "n" + version;
    String oldName =
        old == null || struct.byKey(version).containsKey(old.key()) ? fresh : old.name();
    return switch (random.nextInt(10)) {
      case 0 -> add(struct, oldName, types.any(1));
      case 1, 2 -> live.size() > 1 ? retire(struct, field) : struct;
      case 3 -> add(struct, fresh, field.type(), field);
      case 4, 5 -> add(struct, field.name(), retype(field.type(), true), field);
      case 6 -> add(struct, field.name(), retype(field.type(), false), field);
      case 7 -> add(struct, field.name(), oneOf(chain(field, struct)).type(), field);
      case 8 -> old == null ? struct : add(struct, oldName, old.type(), old);
      default ->
          old == null || (innerHistory(old, struct) != null && innerHistory(field, struct) != null)
              ? struct
              : add(struct, field.name(), field.type(), field, old);
    };
  }

  private StructType add(StructType struct, String name, Type type, Field... sources) {
    for (Field source : sources) {
      StructType inherited = innerHistory(source, struct);
      type = inherited == null ? type : type.mapStruct(unused -> inherited);
      struct = source.isRetired() ? struct : retire(struct, source);
    }
    int id = Collections.max(struct.byId().keySet()) + 1;
    List<Integer> from = Stream.of(sources).map(Field::id).toList();
    List<Field> fields = new ArrayList<>(struct.fields());
    fields.add(
        random.nextInt(fields.size() + 1),
        new Field(id, name, type, version, Field.NEVER, from, null, Attributes.NONE));
    return new StructType(fields);
  }

  private StructType retire(StructType struct, Field retired) {
    return new StructType(
        struct.fields().stream()
            .map(field -> field.id() == retired.id() ? field.withUntil(version) : field)
            .toList());
  }

  private Type retype(Type type, boolean exact) {
    if (!exact && random.nextInt(5) == 0) {
      return types.any(1);
    }
    if (type instanceof ArrayType array) {
      return new ArrayType(retype(array.element(), exact), exact || random.nextBoolean());
    }
    if (type instanceof MapType map) {
      ScalarType key = random.nextBoolean() ? map.key() : retypeScalar(map.key(), exact);
      return new MapType(key, retype(map.value(), exact), exact || random.nextBoolean());
    }
    return type instanceof ScalarType scalar ? retypeScalar(scalar, exact) : type;
  }

  private ScalarType retypeScalar(ScalarType from, boolean exact) {
    return Stream.generate(types::scalar)
        .filter(to -> Retypes.isExact(from, to) == exact)
        .findFirst()
        .orElseThrow();
  }

  private static boolean isDropped(Field field, StructType struct) {
    return field.isRetired()
        && struct.fields().stream().noneMatch(other -> other.from().contains(field.id()));
  }

  /** The newest struct in a field's chain, or null. */
  private static StructType innerHistory(Field field, StructType struct) {
    return chain(field, struct).stream()
        .map(link -> link.type().innerStruct())
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The field, and then all that it continues. */
  private static List<Field> chain(Field field, StructType struct) {
    List<Field> chain = new ArrayList<>(List.of(field));
    field.from().forEach(id -> chain.addAll(chain(struct.byId().get(id), struct)));
    return chain;
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
