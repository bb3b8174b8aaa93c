package io.tulip.ingest.convert;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.file.BlockColumns;
import io.tulip.core.file.BlockOverflow;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.RowSink;
import io.tulip.core.wire.ValueWriter;
import io.tulip.core.wire.WireBuffer;
import io.tulip.ingest.encode.DroppedKeys;
import io.tulip.ingest.encode.Rules;
import io.tulip.ingest.encode.Tally;
import io.tulip.ingest.encode.ValueEncoder;
import io.tulip.ingest.records.BadRecord;
import io.tulip.ingest.records.Records;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.Misfit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Encodes batches under one view. It learns their keys, so each thread keeps one. */
public final class BatchEncoder implements ValueWriter<Tape> {
  private static final int MAX_COPIED_BYTES = 4 << 20;

  private final Slot row;
  private final History history;
  private final Conventions conventions;
  private final DroppedKeys dropped;
  private final Tally tally = new Tally();
  // Cells need other encoders than JSON's values.
  private final Map<Records.Values, ValueEncoder> encoders = new EnumMap<>(Records.Values.class);
  private @Nullable ValueEncoder encoder;
  private BlockColumns columns = new BlockColumns();
  private int record;

  public BatchEncoder(View view, Conventions conventions) {
    row = Slot.root(view.columns());
    history = view.history();
    dropped = new DroppedKeys(history.fields());
    this.conventions = conventions;
  }

  /** The batch's bad records, without the values of dropped fields. */
  public List<BadRecord> badOf(Records records) {
    return dropped.isEmpty() ? records.bad() : records.badWithout(dropped);
  }

  /** What it has counted since it was last asked. */
  public Tally takeTally() {
    Tally taken = new Tally();
    taken.takeFrom(tally);
    return taken;
  }

  /** Puts the values straight into columns. A record that does not fit becomes a bad one. */
  List<EncodedRows> toColumns(Records records) {
    List<EncodedRows> parts = new ArrayList<>();
    visit(
        records,
        () -> {
          if (columns.isFull() || !addUnlessFull(records.tape())) {
            parts.add(takeRows());
            columns.add(records.tape(), this);
          }
        },
        () -> {});
    if (columns.rows() > 0) {
      parts.add(takeRows());
    }
    return parts;
  }

  /**
   * Hands on each record as a bare row, which holds until the next. {@code rows} may refuse one.
   */
  public void toBareRows(Records records, Consumer<WireBuffer> rows) {
    WireBuffer bare = WireBuffer.forRow();
    visit(
        records,
        () -> {
          bare.clear();
          write(records.tape(), bare.sink());
        },
        () -> rows.accept(bare));
  }

  /** Has each record written, by an action that passes this encoder to a file's writer. */
  public void toWriter(Records records, Runnable writing) {
    visit(records, writing, () -> {});
  }

  /** Writes the record that is being visited. */
  @Override
  public void write(Tape tape, RowSink sink) {
    tally.startRecord();
    requireNonNull(encoder).write(tape, record, sink);
  }

  /**
   * Copying the rows out costs less than growing new columns for each batch, unless they are huge.
   */
  private EncodedRows takeRows() {
    BlockColumns taken = columns;
    if (columns.weight() > MAX_COPIED_BYTES) {
      columns = new BlockColumns();
    } else {
      taken = new BlockColumns();
      taken.addAll(columns);
      columns.clear(true);
    }
    return new EncodedRows.InColumns(taken);
  }

  private boolean addUnlessFull(Tape tape) {
    try {
      columns.add(tape, this);
      return true;
    } catch (BlockOverflow full) {
      if (columns.rows() == 0) {
        throw full;
      }
      return false;
    }
  }

  private void visit(Records records, Runnable writing, Runnable afterwards) {
    encoder =
        encoders.computeIfAbsent(
            records.typing().values(),
            values ->
                ValueEncoder.of(
                    row, Rules.of(history, values.under(conventions), values.areText(), tally)));
    tally.addHalfCharacters(records.tape().halfCharacters());
    records.visit(
        token -> {
          record = token;
          try {
            writeWithoutRepeats(records.tape(), writing);
          } catch (TulipException tooLarge) {
            throw new Misfit(tooLarge.problem());
          }
          afterwards.run();
          tally.endRecord();
        });
  }

  private void writeWithoutRepeats(Tape tape, Runnable writing) {
    try {
      writing.run();
    } catch (Misfit misfit) {
      int copy =
          misfit.kind() == Misfit.Kind.REPEAT ? tape.copyWithout(DroppedKeys.NONE, record) : record;
      if (copy == record) {
        throw misfit;
      }
      record = copy;
      writing.run();
    }
  }
}
