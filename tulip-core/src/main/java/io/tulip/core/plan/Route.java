package io.tulip.core.plan;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.Retypes;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a field's values reach the reader's field. Each route is made from the one one link nearer,
 * so that planning a chain of links takes time in line with its length.
 *
 * @param steps link by link, except that a detour which returns to a type is not taken
 * @param stepsByType for each type on the way, the steps from the nearest field that has it
 * @param scopes for the structs inside the fields on the way
 * @param holder the last field on the way that holds a struct
 * @param nameMatch one that was crossed since that field
 */
record Route(
    List<Source.Step> steps,
    Map<Type, List<Source.Step>> stepsByType,
    List<Scope> scopes,
    @Nullable Field holder,
    @Nullable NameMatch nameMatch) {
  private static final String EXACT_REMEDY = "it is beyond that type's range";

  private static final Route NONE = new Route(List.of(), Map.of(), List.of(), null, null);

  /** The routes to one column, whose struct, if it holds one, has the fields of {@code visible}. */
  static Function<LinkStep, Route> finder(StructType visible) {
    IdentityHashMap<LinkStep, Route> known = new IdentityHashMap<>();
    return target -> {
      Deque<LinkStep> way = new ArrayDeque<>();
      LinkStep step = target;
      for (; step != null && !known.containsKey(step); step = step.previous()) {
        way.push(step);
      }
      Route route = known.getOrDefault(step, NONE);
      for (LinkStep next : way) {
        route = route.withStepsOf(next, visible).withScopeOf(next);
        known.put(next, route);
      }
      return route;
    };
  }

  private Route withStepsOf(LinkStep step, StructType visible) {
    Type shape = step.field().type().mapStruct(unused -> StructType.EMPTY);
    List<Source.Step> shortcut = stepsByType.get(shape);
    if (shortcut != null) {
      return new Route(shortcut, stepsByType, scopes, holder, nameMatch);
    }
    List<Source.Step> longer = new ArrayList<>();
    if (step.previous() != null) {
      Type to = step.previous().field().type().mapStruct(unused -> visible);
      boolean exact = Retypes.isExact(step.field().type(), to);
      longer.add(new Source.Step(to, exact ? EXACT_REMEDY : step.remedy()));
      longer.addAll(steps);
    }
    Map<Type, List<Source.Step>> more = new HashMap<>(stepsByType);
    more.put(shape, longer);
    return new Route(longer, more, scopes, holder, nameMatch);
  }

  private Route withScopeOf(LinkStep step) {
    NameMatch crossed = step.nameMatch() != null ? step.nameMatch() : nameMatch;
    Field far = step.field();
    StructType struct = far.type().innerStruct();
    if (struct == null) {
      return new Route(steps, stepsByType, scopes, holder, crossed);
    }
    if (holder != null && crossed == null) {
      crossed = step.isNewer() ? nameMatchToNewer(holder, far) : nameMatchToOlder(holder, far);
    }
    List<Scope> inner = new ArrayList<>(scopes);
    if (holder == null || crossed != null) {
      inner.add(new Scope(struct, holder == null ? null : crossed));
    } else if (step.isNewer()) {
      inner.add(new Scope(struct, inner.remove(inner.size() - 1).entry()));
    }
    return new Route(steps, stepsByType, inner, far, null);
  }

  /** Of a field's several sources only one can lend it its inner IDs; the others match by name. */
  private static @Nullable NameMatch nameMatchToOlder(Field newer, Field older) {
    return takesOver(newer, older) ? null : new NameMatch(newer.since(), older.until() - 1, null);
  }

  private static @Nullable NameMatch nameMatchToNewer(Field older, Field newer) {
    return takesOver(newer, older)
        ? null
        : new NameMatch(older.until() - 1, newer.since(), LinkStep.NEWER_REMEDY);
  }

  private static boolean takesOver(Field newer, Field older) {
    return requireNonNull(newer.type().innerStruct())
        .takesOver(requireNonNull(older.type().innerStruct()));
  }
}
