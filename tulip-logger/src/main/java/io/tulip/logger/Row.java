package io.tulip.logger;

import io.tulip.core.Memo;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.sink.JavaMisfits;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.WireBuffer;
import io.tulip.logger.form.RawField;
import io.tulip.logger.form.RowInput;
import io.tulip.logger.form.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row, or a struct in one, whose fields are set and read by name. It holds each value encoded: a
 * wrong one is refused when it is set, and {@link #get} gives a copy. Not thread-safe.
 */
public final class Row extends Struct {
  private static final Memo<History, RowForm> FORMS =
      new Memo<>(history -> new RowForm(Slot.root(history.columns()), history.fields()));

  private final RowForm form;
  private final @Nullable RawField[] constants;
  private final @Nullable RawField[] fields;
  private final WireBuffer scratch = WireBuffer.forRow();

  Row(RowForm form) {
    this(form, new RawField[form.members.size()]);
  }

  private Row(RowForm form, @Nullable RawField[] constants) {
    this.form = form;
    this.constants = constants;
    this.fields = constants.clone();
  }

  /** A row of the newest version, with every field NULL. */
  public static Row of(History history) {
    return new Row(FORMS.apply(history));
  }

  /** A row that starts with another's fields, already encoded, and returns to them when cleared. */
  public static Row withConstants(Row constants) {
    return new Row(constants.form, constants.fields.clone());
  }

  /** Reads what {@link #toString} writes. */
  public static Row parse(History history, String text) {
    return new TextParser(text).row(FORMS.apply(history));
  }

  public static Codec<Row> codec(History history) {
    return Codec.of(history, Row.class, FORMS.apply(history));
  }

  /**
   * Sets a field; null is NULL. A struct is a {@link #newStruct}, or a map from names to values.
   * Setting a NULL field is refused if the row has a newer version's fields, which may hide it.
   */
  public Row set(String name, @Nullable Object value) {
    RowForm.Member member = form.member(name);
    RawField encoded = null;
    if (value != null) {
      scratch.clear();
      RowSink sink = scratch.sink();
      sink.beginStruct(RowSink.ROW);
      member.form().write(value, sink);
      sink.endStruct(RowSink.ROW);
      encoded = RawField.firstOf(scratch);
    }
    if (keepsFields()) {
      beforeSet(form.allFields, member.field().id(), fields[member.index()] != null);
    }
    fields[member.index()] = encoded;
    return this;
  }

  public boolean has(String name) {
    return fields[form.member(name).index()] != null;
  }

  public @Nullable Object get(String name) {
    return read(name, false);
  }

  public <T> @Nullable T get(String name, Class<T> type) {
    Object value = get(name);
    if (value != null && !type.isInstance(value)) {
      throw JavaMisfits.cannotRead(
          form.member(name).slot(),
          "a value of class " + value.getClass().getSimpleName(),
          type.getSimpleName());
    }
    return type.cast(value);
  }

  /** An empty struct for a field that is one, or that holds them in arrays and maps. */
  public Row newStruct(String name) {
    RowForm.Member member = form.member(name);
    if (member.struct() == null) {
      throw JavaMisfits.cannotBind(member.slot(), "a struct");
    }
    return new Row(member.struct());
  }

  /** Drops all but the constants: unknown fields and metadata too. */
  public Row clear() {
    System.arraycopy(constants, 0, fields, 0, fields.length);
    keep(List.of());
    return this;
  }

  /** The row on one line, as in <code>{status: 200, geo: {city: "Oslo"}}</code>. */
  @Override
  public String toString() {
    return TextPrinter.print(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row && form.isLike(row.form) && super.equals(other);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes());
  }

  @Override
  protected void writeFields(RowSink sink) {
    for (RawField field : fields) {
      if (field != null) {
        field.write(sink);
      }
    }
  }

  @Override
  protected void readFields(RowInput in) {
    for (RowForm.Member member : form.members) {
      int id = member.field().id();
      int wireType = member.form().wireType();
      fields[member.index()] =
          in.at(id, wireType) ? RawField.take(id, wireType, in.cursor()) : null;
    }
  }

  /** For display, bytes that are not UTF-8 read as U+FFFD instead of being refused. */
  @Nullable Object read(String name, boolean forDisplay) {
    RowForm.Member member = form.member(name);
    RawField field = fields[member.index()];
    return field == null ? null : RowInput.readVetted(member.form(), field.value(), forDisplay);
  }

  RowForm form() {
    return form;
  }

  /** The fields that are not NULL, in column order. */
  Stream<Field> filledColumns() {
    List<Field> filled = new ArrayList<>();
    for (int i = 0; i < fields.length; i++) {
      if (fields[i] != null) {
        filled.add(form.members.get(i).field());
      }
    }
    return filled.stream().sorted(Comparator.comparing(form::positionOf));
  }

  List<RawField> unknown() {
    return kept();
  }

  void setUnknown(List<RawField> unknown) {
    keep(unknown);
  }

  void writeTo(Slot slot, RowSink sink) {
    write(slot, sink);
  }

  Row readFrom(RowInput in) {
    read(in);
    return this;
  }
}
