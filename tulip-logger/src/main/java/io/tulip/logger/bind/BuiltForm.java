package io.tulip.logger.bind;

import io.tulip.core.schema.Field;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.Wire;
import io.tulip.logger.form.Form;
import io.tulip.logger.form.RowInput;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The form of a type that is read by filling a builder, of type {@code B}, member by member. */
record BuiltForm<B>(
    Slot slot, List<Member<B>> members, Supplier<B> builders, Function<B, Object> finish)
    implements Form {
  /** A member's value, or null for NULL. */
  interface Getter {
    @Nullable Object get(Object owner);
  }

  /** Sets a member, to NULL too. */
  interface Setter<B> {
    void set(B builder, @Nullable Object value);
  }

  record Member<B>(int id, Form form, Getter getter, Setter<B> setter) {}

  /** Collects a type's members. */
  static final class Binder<B> {
    private final Slot struct;
    private final Members names;
    private final Map<Integer, Member<B>> members = new TreeMap<>();

    Binder(Slot struct, String owner) {
      this.struct = struct;
      this.names = new Members(struct, owner);
    }

    void add(
        String name, Function<Slot, Form> form, Getter getter, Function<Slot, Setter<B>> setter) {
      Field field = names.match(name);
      Slot slot = struct.of(field);
      members.put(
          field.id(), new Member<>(field.id(), form.apply(slot), getter, setter.apply(slot)));
    }

    Form bind(Supplier<B> builders, Function<B, Object> finish) {
      for (Field field : struct.fieldsById()) {
        members.computeIfAbsent(
            field.id(),
            id -> new Member<>(id, names.unbound(field), owner -> null, (builder, value) -> {}));
      }
      return new BuiltForm<>(struct, List.copyOf(members.values()), builders, finish);
    }
  }

  @Override
  public int wireType() {
    return Wire.STRUCT;
  }

  @Override
  public void write(Object value, RowSink out) {
    slot.beginStruct(out);
    for (Member<B> member : members) {
      member.form.writeField(member.getter.get(value), out);
    }
    slot.endStruct(out);
  }

  @Override
  public Object read(RowInput in) {
    B builder = builders.get();
    long outer = in.enter();
    for (Member<B> member : members) {
      member.setter.set(
          builder, in.at(member.id, member.form.wireType()) ? member.form.read(in) : null);
    }
    in.leave(outer);
    return finish.apply(builder);
  }
}
