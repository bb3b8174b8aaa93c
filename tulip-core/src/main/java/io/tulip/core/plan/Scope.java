package io.tulip.core.plan;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.Links;
import io.tulip.core.schema.StructType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One struct's history, in which links can be followed both ways. */
final class Scope {
  private final StructType struct;
  private final @Nullable NameMatch entry;
  private final Links links;
  private final Map<String, Field> entryNames;

  /** {@code entry} says how to get here from the scope that is nearer to the reader. */
  Scope(StructType struct, @Nullable NameMatch entry) {
    this.struct = struct;
    this.entry = entry;
    links = new Links(struct);
    entryNames = entry == null ? Map.of() : struct.byKey(entry.writerVersion());
  }

  StructType struct() {
    return struct;
  }

  @Nullable NameMatch entry() {
    return entry;
  }

  Set<Integer> ids() {
    return links.ids();
  }

  @Nullable Field find(int id) {
    return links.find(id);
  }

  /** Crosses the nameMatch into this scope, if a field here has the name. */
  @Nullable LinkStep enter(LinkStep outside) {
    Field match = entryNames.get(outside.field().key());
    return match != null && outside.field().isLiveAt(requireNonNull(entry).readerVersion())
        ? new LinkStep(match, outside, entry)
        : null;
  }

  /** The field itself, those that it continues, and those that continue it; highest ID first. */
  List<LinkStep> relatives(LinkStep start) {
    List<LinkStep> found = new ArrayList<>(List.of(start));
    for (int i = 0; i < found.size(); i++) {
      LinkStep step = found.get(i);
      links.sources(step.field()).forEach(source -> found.add(new LinkStep(source, step, null)));
    }
    LinkStep step = start;
    for (Field next; (next = links.successor(step.field())) != null; ) {
      step = new LinkStep(next, step, null);
      found.add(step);
    }
    found.sort(Comparator.comparingInt(relative -> -relative.field().id()));
    return found;
  }
}
