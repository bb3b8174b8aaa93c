package io.tulip.ingest.encode;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.ingest.records.KeyCache;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.KeyColumns;
import io.tulip.ingest.values.Misfit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes an object as a struct. */
final class StructEncoder extends ValueEncoder {
  // Of one name, by case and spacing, there is no end.
  private static final int MAX_SPELLINGS = 4;

  private final ColumnNames names;
  private final Tally tally;
  private final Map<Integer, FieldEncoder> fields = new HashMap<>();
  private final Map<String, Key> keys = new HashMap<>();
  private final KeyCache<Key> cache = new KeyCache<>();
  private final @Nullable FieldEncoder overflow;
  private final List<Integer> overflowing = new ArrayList<>();

  // Counts the objects, so that nothing need be cleared between them.
  private long serial;

  /** One spelling of a key, and the last object that had it, even for a null. */
  private static final class Key {
    // Most keys have a single column. The others have a router.
    final @Nullable FieldEncoder only;
    final @Nullable SiblingRouter router;
    long serial;

    Key(@Nullable FieldEncoder only, @Nullable SiblingRouter router) {
      this.only = only;
      this.router = router;
    }
  }

  StructEncoder(Slot slot, Rules rules) {
    super(slot);
    StructType past = requireNonNull(rules.field().type().innerStruct());
    names = new ColumnNames(past);
    tally = rules.tally();
    Set<Integer> strict = new HashSet<>();
    for (KeyColumns columns : names.all()) {
      if (columns.text() != null) {
        Stream.of(columns.main(), columns.struct())
            .filter(Objects::nonNull)
            .forEach(field -> strict.add(field.id()));
      }
    }
    Map<Integer, Field> byId = past.byId();
    for (Field field : slot.fieldsById()) {
      Rules own = rules.inside(requireNonNull(byId.get(field.id())), strict.contains(field.id()));
      fields.put(field.id(), new FieldEncoder(slot.of(field), own));
    }
    Field rest = names.overflow();
    overflow = rest == null ? null : fields.get(rest.id());
  }

  @Override
  public boolean write(Tape tape, int token, RowSink sink) {
    requireKind(Tape.OBJECT, tape, token);
    serial++;
    if (overflow != null) {
      overflowing.clear();
    }
    slot.beginStruct(sink);
    for (int key = token + 1, end = tape.after(token); key < end; key = tape.after(key + 1)) {
      String name = tape.name(key);
      try {
        writeField(keyOf(tape.keyNumber(key), name), tape, key + 1, sink);
      } catch (Misfit misfit) {
        throw misfit.under(name);
      }
    }
    if (overflow != null && !overflowing.isEmpty()) {
      overflow.claim(serial);
      ((ContainerEncoder) overflow.encoder).writeMap(tape, overflowing, sink);
    }
    slot.endStruct(sink);
    return true;
  }

  private void writeField(@Nullable Key key, Tape tape, int value, RowSink sink) {
    if (key == null) {
      if (overflow != null) {
        overflowing.add(value - 1);
      } else if (tape.kind(value) != Tape.NULL) {
        throw new Misfit("the schema has no such field");
      }
      return;
    }
    if (key.serial == serial) {
      throw new Misfit(Misfit.Kind.REPEAT, FieldEncoder.TWO_VALUES);
    }
    key.serial = serial;
    if (tape.kind(value) == Tape.NULL) {
      return;
    }
    if (key.only != null) {
      key.only.write(tape, value, sink, serial);
    } else if (!requireNonNull(key.router).write(tape, value, sink, serial)) {
      overflowing.add(value - 1);
    }
  }

  private @Nullable Key keyOf(int number, String name) {
    Key key = cache.find(number, name);
    if (key == null && (key = lookUp(name)) != null) {
      cache.remember(number, name, key, keys.size());
    }
    return key;
  }

  private @Nullable Key lookUp(String name) {
    Key known = keys.get(name);
    if (known != null) {
      return known;
    }
    KeyColumns columns = names.find(name);
    if (columns == null) {
      return null;
    }
    boolean isPlain =
        !columns.isDropped()
            && columns.struct() == null
            && columns.text() == null
            && overflow == null;
    Key key =
        isPlain
            ? new Key(fields.get(columns.main().id()), null)
            : new Key(
                null, new SiblingRouter(slot.path(), columns, fields, overflow != null, tally));
    if (keys.size() <= MAX_SPELLINGS * names.all().size()) {
      keys.put(name, key);
    }
    return key;
  }
}
