package io.tulip.logger;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.JavaMisfits;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.Wire;
import io.tulip.logger.form.Form;
import io.tulip.logger.form.Forms;
import io.tulip.logger.form.KeptFields;
import io.tulip.logger.form.RowInput;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The form of a generic row, and what all rows of one struct type share. */
final class RowForm implements Form {
  final Slot slot;

  /** The retired ones too. */
  final StructType allFields;

  /** In ID order. */
  final List<Member> members = new ArrayList<>();

  private final Map<String, Member> byKey = new HashMap<>();
  private final Map<Integer, Integer> positionsById = new HashMap<>();

  /**
   * A field and its place among the members.
   *
   * @param struct the form of the struct that it is or holds
   */
  record Member(int index, Field field, Slot slot, Form form, @Nullable RowForm struct) {}

  /** For a struct that has no retired fields. */
  RowForm(Slot slot) {
    this(slot, (StructType) slot.type());
  }

  RowForm(Slot slot, StructType allFields) {
    this.slot = slot;
    this.allFields = allFields;
    for (Field field : slot.fieldsById()) {
      Slot own = slot.of(field);
      StructType inner = field.type().innerStruct();
      RowForm struct =
          inner == null
              ? null
              : new RowForm(own.innerStruct(), KeptFields.inner(allFields, field.id()));
      Member member =
          new Member(
              members.size(), field, own, Forms.of(own, unused -> requireNonNull(struct)), struct);
      members.add(member);
      byKey.put(field.key(), member);
    }
    columns().forEach(column -> positionsById.put(column.id(), positionsById.size()));
  }

  Member member(String name) {
    Member member = byKey.get(Field.key(name));
    if (member == null) {
      throw new TulipException(
          "%s has no field %s; its fields are %s"
              .formatted(slot, name, columns().stream().map(Field::name).toList()));
    }
    return member;
  }

  /** In column order. */
  List<Field> columns() {
    return ((StructType) slot.type()).fields();
  }

  int positionOf(Field column) {
    return requireNonNull(positionsById.get(column.id()));
  }

  boolean isLike(RowForm other) {
    return this == other || slot.type().equals(other.slot.type());
  }

  @Override
  public int wireType() {
    return Wire.STRUCT;
  }

  @Override
  public void write(Object value, RowSink out) {
    if (value instanceof Map<?, ?> fields) {
      Row row = new Row(this);
      BitSet seen = new BitSet();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        String name = String.valueOf(field.getKey());
        Member member = member(name);
        if (seen.get(member.index)) {
          throw new TulipException(member.slot + " is given twice; names ignore case");
        }
        seen.set(member.index);
        row.set(name, field.getValue());
      }
      row.writeTo(slot, out);
    } else {
      own(value).writeTo(slot, out);
    }
  }

  @Override
  public Object read(RowInput in) {
    return new Row(this).readFrom(in);
  }

  @Override
  public Object read(RowInput in, Object reused) {
    return own(reused).readFrom(in);
  }

  private Row own(Object value) {
    Row row = JavaMisfits.expect(slot, Row.class, value);
    if (!isLike(row.form())) {
      throw JavaMisfits.cannotHold(slot, "a Row of another schema or version");
    }
    return row;
  }
}
