package io.tulip.core.plan;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import io.tulip.core.wire.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out a {@link Plan}. Each struct is planned over a list of {@link Scope}s that leads from
 * the reader's IDs to the writer's; nearly always both are the same, and the list has one.
 */
final class Planner {
  private static final String EXACT_REMEDY = "it is beyond that type's range";
  private static final StructType TIMESTAMP_PARTS =
      new StructType(
          List.of(
              Field.of(Wire.MICROS_ID, "micros", ScalarType.BIGINT),
              Field.of(Wire.NANOS_ID, "nanos", ScalarType.SMALLINT)));

  private final View reader;

  Planner(View reader) {
    this.reader = reader;
  }

  Source row(List<Scope> scopes) {
    Source row = source(0, "", reader.columns(), scopes, List.of());
    Set<Integer> known = new HashSet<>(row.knownIds());
    known.add(RowMetadata.FIELD.id());
    return new Source(0, row.type(), false, row.children(), known, List.of());
  }

  private Source source(
      int id, String path, Type type, List<Scope> scopes, List<Source.Step> steps) {
    List<Column> children = new ArrayList<>();
    Set<Integer> known = Set.of();
    if (type instanceof ContainerType container) {
      for (ContainerType.Part part : container.parts()) {
        children.add(part(children.size(), path, part, scopes));
      }
    } else if (Wire.of(type) == Wire.STRUCT) {
      StructType struct = type instanceof StructType fields ? fields : TIMESTAMP_PARTS;
      List<Scope> inner = type instanceof StructType ? scopes : List.of(new Scope(struct, null));
      struct.fields().forEach(field -> children.add(column(field, field.path(path), inner)));
      known = inner.get(inner.size() - 1).ids();
    }
    return new Source(id, type, false, children, known, steps);
  }

  private Column part(int index, String path, ContainerType.Part part, List<Scope> scopes) {
    int id = part.nullable() ? Wire.BOXED_ID : index;
    Column value =
        new Column(path, part.type(), List.of(source(id, path, part.type(), scopes, List.of())));
    if (!part.nullable()) {
      return value;
    }
    Source box = new Source(index, part.type(), true, List.of(value), Set.of(id), List.of());
    return new Column(path, part.type(), List.of(box));
  }

  private Column column(Field field, String path, List<Scope> scopes) {
    StructType visible = Objects.requireNonNullElse(field.type().innerStruct(), StructType.EMPTY);
    List<Source> sources = new ArrayList<>();
    for (Hop written : writtenFields(field, scopes)) {
      Type type = written.field().type().mapStruct(unused -> visible);
      List<Scope> inner = type.innerStruct() == null ? List.of() : innerScopes(written);
      sources.add(source(written.field().id(), path, type, inner, steps(written, visible)));
    }
    return new Column(path, field.type(), sources);
  }

  /** The writer's fields that feed one of the reader's: highest ID first, scope by scope. */
  private Collection<Hop> writtenFields(Field field, List<Scope> scopes) {
    // The history at hand may be newer than the reader's, and know more of a struct's fields.
    Field own = scopes.get(0).find(field.id());
    if (own == null) {
      // Row metadata, which is in no history.
      return List.of(new Hop(field, null, null));
    }
    Hop start = new Hop(own, null, null);
    List<Hop> found = reader.isAll() ? List.of(start) : scopes.get(0).relatives(start);
    for (Scope scope : scopes.subList(1, scopes.size())) {
      found =
          found.stream()
              .map(scope::enter)
              .filter(Objects::nonNull)
              .flatMap(hop -> scope.relatives(requireNonNull(hop)).stream())
              .toList();
    }
    Map<Integer, Hop> byId = new LinkedHashMap<>();
    found.forEach(hop -> byId.putIfAbsent(hop.field().id(), hop));
    return byId.values();
  }

  /** Link by link, except that a detour which returns to a type is not taken. */
  private static List<Source.Step> steps(Hop written, StructType visible) {
    List<Type> types = new ArrayList<>();
    types.add(written.field().type().mapStruct(unused -> visible));
    List<Source.Step> steps = new ArrayList<>();
    for (Hop hop = written, next; (next = hop.previous()) != null; hop = next) {
      Type to = next.field().type().mapStruct(unused -> visible);
      int seen = types.indexOf(to);
      if (seen >= 0) {
        types.subList(seen + 1, types.size()).clear();
        steps.subList(seen, steps.size()).clear();
      } else {
        boolean exact = Retypes.isExact(hop.field().type(), to);
        steps.add(new Source.Step(to, exact ? EXACT_REMEDY : hop.remedy()));
        types.add(to);
      }
    }
    return steps;
  }

  /** The scopes for the structs inside the fields on the way from the reader to a written one. */
  private static List<Scope> innerScopes(Hop written) {
    Deque<Hop> way = new ArrayDeque<>();
    for (Hop hop = written; hop != null; hop = hop.previous()) {
      way.push(hop);
    }
    List<Scope> scopes = new ArrayList<>();
    Field near = null;
    Bridge bridge = null;
    for (Hop hop : way) {
      bridge = hop.bridge() != null ? hop.bridge() : bridge;
      Field far = hop.field();
      StructType struct = far.type().innerStruct();
      if (struct == null) {
        continue;
      }
      if (near != null && bridge == null) {
        bridge = hop.isNewer() ? bridgeToNewer(near, far) : bridgeToOlder(near, far);
      }
      if (near == null || bridge != null) {
        scopes.add(new Scope(struct, near == null ? null : bridge));
      } else if (hop.isNewer()) {
        scopes.add(new Scope(struct, scopes.remove(scopes.size() - 1).entry()));
      }
      near = far;
      bridge = null;
    }
    return scopes;
  }

  /** Of a field's several sources only one can lend it its inner IDs; the others match by name. */
  private static @Nullable Bridge bridgeToOlder(Field newer, Field older) {
    return takesOver(newer, older) ? null : new Bridge(newer.since(), older.until() - 1, null);
  }

  private static @Nullable Bridge bridgeToNewer(Field older, Field newer) {
    return takesOver(newer, older)
        ? null
        : new Bridge(older.until() - 1, newer.since(), Hop.NEWER_REMEDY);
  }

  private static boolean takesOver(Field newer, Field older) {
    return requireNonNull(newer.type().innerStruct())
        .takesOver(requireNonNull(older.type().innerStruct()));
  }
}
