package io.tulip.ingest.encode;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.ingest.records.KeyCache;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.Misfit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes an object as a struct. */
final class StructEncoder extends ValueEncoder {
  private static final String TWO_VALUES = "the record has two values for this field";
  // Of one name, by case and spacing, there is no end.
  private static final int MAX_SPELLINGS = 4;

  private final ColumnNames names;
  private final Map<Integer, Member> members = new HashMap<>();
  private final Map<String, Key> keys = new HashMap<>();
  private final KeyCache<Key> cache = new KeyCache<>();
  private final @Nullable Member overflow;
  private final List<Integer> overflowing = new ArrayList<>();
  // Counts the objects, so that nothing need be cleared between them.
  private long serial;

  /** A field, and the last object that had a value for it. */
  private static final class Member {
    final ValueEncoder encoder;
    long serial;

    Member(ValueEncoder encoder) {
      this.encoder = encoder;
    }
  }

  /** One spelling of a field's name, and the last object that had it, even for a null. */
  private static final class Key {
    final Member member;
    long serial;

    Key(Member member) {
      this.member = member;
    }
  }

  StructEncoder(Slot slot, Conventions conventions, boolean cells) {
    super(slot);
    names = new ColumnNames((StructType) slot.type());
    for (Field field : slot.fieldsById()) {
      members.put(field.id(), new Member(ValueEncoder.of(slot.of(field), conventions, cells)));
    }
    Field rest = names.overflow();
    overflow = rest == null ? null : members.get(rest.id());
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
      claim(overflow);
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
      throw new Misfit(TWO_VALUES);
    }
    key.serial = serial;
    if (tape.kind(value) != Tape.NULL && key.member.encoder.write(tape, value, sink)) {
      claim(key.member);
    }
  }

  private void claim(Member member) {
    if (member.serial == serial) {
      throw new Misfit(TWO_VALUES);
    }
    member.serial = serial;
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
    Field field = names.find(name);
    if (field == null) {
      return null;
    }
    Key key = new Key(requireNonNull(members.get(field.id())));
    if (keys.size() <= MAX_SPELLINGS * members.size()) {
      keys.put(name, key);
    }
    return key;
  }
}
