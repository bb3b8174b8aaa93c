package io.tulip.logger;

import io.tulip.core.row.Trailer;
import io.tulip.core.schema.History;
import io.tulip.core.schema.RowMetadata;
import io.tulip.core.schema.StructType;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.Canonicalizer;
import io.tulip.core.wire.RowLimits;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.WireBuffer;
import io.tulip.logger.form.Form;
import io.tulip.logger.form.Forms;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What travels with a row beside its fields.
 *
 * @param lineage the number that tells the row's schema from all others
 * @param version of the history that the row was written under
 * @param checksummed whether the row carries a checksum, which every reader verifies
 */
public record Metadata(
    @Nullable Integer lineage,
    @Nullable Integer version,
    @Nullable String host,
    @Nullable Instant loggedAt,
    boolean checksummed,
    Map<String, String> pairs) {
  public static final Metadata EMPTY = new Metadata(null, null, null, null, false, Map.of());

  private static final Slot SLOT = Slot.root(StructType.EMPTY).of(RowMetadata.FIELD);
  private static final List<Form> FORMS =
      SLOT.fieldsById().stream().map(field -> Forms.of(SLOT.of(field), RowForm::new)).toList();

  public Metadata {
    loggedAt = loggedAt == null ? null : loggedAt.truncatedTo(ChronoUnit.MICROS);
    pairs = pairs.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(pairs));
  }

  /** A history's lineage and newest version. */
  public static Metadata of(History history) {
    Integer lineage = history.lineage().isPresent() ? history.lineage().getAsInt() : null;
    return new Metadata(lineage, history.version(), null, null, false, Map.of());
  }

  /** A row's metadata, {@link #EMPTY} if it has none. Needs no history; verifies the checksum. */
  public static Metadata read(byte[] row) {
    Trailer trailer = new Trailer();
    if (!trailer.find(row, 0, row.length)) {
      return EMPTY;
    }
    trailer.verify();
    return ofStruct(trailer.metadata());
  }

  public Metadata withHost(String host) {
    return new Metadata(lineage, version, host, loggedAt, checksummed, pairs);
  }

  /** The time is kept to the microsecond. */
  public Metadata withLoggedAt(Instant loggedAt) {
    return new Metadata(lineage, version, host, loggedAt, checksummed, pairs);
  }

  public Metadata withChecksum() {
    return new Metadata(lineage, version, host, loggedAt, true, pairs);
  }

  public Metadata withPair(String key, String value) {
    Map<String, String> more = new LinkedHashMap<>(pairs);
    more.put(key, value);
    return new Metadata(lineage, version, host, loggedAt, checksummed, more);
  }

  /** The row with this metadata, in place of any that it has. */
  public byte[] attachTo(byte[] row) {
    Trailer trailer = new Trailer();
    trailer.find(row, 0, row.length);
    trailer.verify();
    byte[] canonical = Canonicalizer.canonicalize(row, 0, row.length);
    WireBuffer out = WireBuffer.forRow();
    out.writeRaw(canonical, 0, canonical.length);
    replaceIn(out, 0);
    return out.toByteArray();
  }

  /** Makes the metadata that a row came with true of what it has become. */
  static void renewIn(WireBuffer out, int rowStart, History history) {
    Trailer trailer = new Trailer();
    if (trailer.find(out.array(), rowStart, out.size() - rowStart)) {
      Metadata old = ofStruct(trailer.metadata());
      Integer version = old.version == null ? null : Math.max(old.version, history.version());
      new Metadata(old.lineage, version, old.host, old.loggedAt, old.checksummed, old.pairs)
          .replaceIn(out, rowStart);
    }
  }

  /** Puts this on the canonical row that ends a buffer. */
  void replaceIn(WireBuffer out, int rowStart) {
    Trailer trailer = new Trailer();
    trailer.find(out.array(), rowStart, out.size() - rowStart);
    Integer checksum = checksummed ? trailer.actualChecksum() : null;
    @Nullable Object[] values = {
      lineage, version, host, loggedAt, checksum, pairs.isEmpty() ? null : pairs
    };

    out.resize(rowStart + trailer.fieldBytes());
    // As a row of only this field, whose header is then the same after any other.
    RowSink sink = out.sink();
    sink.beginStruct(RowSink.ROW);
    SLOT.beginStruct(sink);
    for (int i = 0; i < values.length; i++) {
      FORMS.get(i).writeField(values[i], sink);
    }
    SLOT.endStruct(sink);
    sink.endStruct(RowSink.ROW);
    RowLimits.check(out.array(), rowStart, out.size() - rowStart);
  }

  @SuppressWarnings("unchecked") // The form of the pairs reads strings.
  private static Metadata ofStruct(byte[] struct) {
    Row fields = MetadataRows.CODEC.decode(struct);
    return new Metadata(
        fields.get("lineage", Integer.class),
        fields.get("version", Integer.class),
        fields.get("host", String.class),
        fields.get("logged_at", Instant.class),
        fields.has("checksum"),
        Objects.requireNonNullElse((Map<String, String>) fields.get("pairs"), Map.of()));
  }
}
