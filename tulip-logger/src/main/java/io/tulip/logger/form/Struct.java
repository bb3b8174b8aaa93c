package io.tulip.logger.form;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.WireBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A row or a struct that can be changed and used again, and that keeps the fields it does not know.
 * Two are equal if they encode alike. Not thread-safe.
 */
public abstract class Struct {
  private List<RawField> kept = List.of();
  private @Nullable String unkeptIn;

  /** Writes the known fields. */
  protected abstract void writeFields(RowSink sink);

  /** Sets every known field, in ID order. */
  protected abstract void readFields(RowInput in);

  /** The fields that no column shows, and the metadata, in ID order. */
  protected final List<RawField> kept() {
    return kept;
  }

  protected final void keep(List<RawField> fields) {
    kept = fields;
    unkeptIn = null;
  }

  /** Whether it holds fields that no column shows, other than metadata. */
  protected final boolean keepsFields() {
    return !kept.isEmpty() && kept.get(0).id() != RowMetadata.FIELD.id();
  }

  /**
   * Call before setting a field, if this {@link #keepsFields}.
   *
   * @param struct this struct's fields, the retired ones too
   */
  protected final void beforeSet(StructType struct, int id, boolean hasValue) {
    if (!hasValue) {
      kept = KeptFields.afterSet(kept, struct, id);
    }
  }

  /**
   * Gives up the fields that this struct holds and its version does not show, and keeps its
   * metadata. Any field can then be set, and the row can be encoded.
   */
  public final void dropUnknownFields() {
    keep(hasMetadata() ? List.of(kept.get(kept.size() - 1)) : List.of());
  }

  /** Fails if the row was decoded from one with values that it has no place for. */
  public final void requireNothingLost() {
    if (unkeptIn != null) {
      throw new TulipException(
              "cannot encode the row again: field %s came from a struct that `formerly` has joined to it, and has no place for some of that struct's values"
                  .formatted(unkeptIn))
          .withRemedy("Pass the original bytes on, or call dropUnknownFields() to do without them");
    }
  }

  final void noteUnkept(@Nullable String path) {
    unkeptIn = path;
  }

  /** Whether it came with metadata, which {@code clear} drops. */
  public final boolean hasMetadata() {
    return !kept.isEmpty() && kept.get(kept.size() - 1).id() == RowMetadata.FIELD.id();
  }

  /** The form of a generated struct. */
  protected static Form formOf(Slot slot, Supplier<? extends Struct> factory) {
    return new StructForm(slot, factory.get().getClass(), factory);
  }

  /** The slot that a path of IDs leads to, through any containers. */
  protected static Slot slot(History history, int... ids) {
    Slot slot = Slot.root(history.columns());
    for (int id : ids) {
      slot =
          slot.innerStruct()
              .of(requireNonNull(requireNonNull(slot.type().innerStruct()).byId().get(id)));
    }
    return slot;
  }

  /** The struct that a path of IDs leads to, with its retired fields. */
  protected static StructType allFields(History history, int... ids) {
    StructType struct = history.fields();
    for (int id : ids) {
      struct = KeptFields.inner(struct, id);
    }
    return struct;
  }

  /** What a getter throws when it has no primitive to return. */
  protected static TulipException isNull(Slot slot) {
    return new TulipException(slot + " is NULL; ask whether the row has it first");
  }

  protected final void write(Slot slot, RowSink sink) {
    slot.beginStruct(sink);
    writeFields(sink);
    for (int i = 0; i < kept.size(); i++) {
      kept.get(i).write(sink);
    }
    slot.endStruct(sink);
  }

  protected final Struct read(RowInput in) {
    long outer = in.enter();
    readFields(in);
    keep(in.leave(outer));
    return this;
  }

  @Override
  @SuppressWarnings("EqualsGetClass") // The same bytes mean other things under another schema.
  public boolean equals(@Nullable Object other) {
    return other != null
        && getClass() == other.getClass()
        && Arrays.equals(bytes(), ((Struct) other).bytes());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes());
  }

  /** The struct as it is, with any metadata as it came. */
  protected final byte[] bytes() {
    WireBuffer out = WireBuffer.forRow();
    write(Slot.root(StructType.EMPTY), out.sink());
    return out.toByteArray();
  }
}
