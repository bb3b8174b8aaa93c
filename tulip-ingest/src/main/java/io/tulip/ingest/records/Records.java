package io.tulip.ingest.records;

import io.tulip.core.schema.StructType;
import io.tulip.core.wire.Bytes;
import io.tulip.ingest.values.Misfit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;

/** A parsed batch: an object on the {@link Tape} for each record, and the way back to the input. */
public final class Records {
  private static final int REFUSED = -1;
  // Its token, and where it starts and ends.
  private static final int INTS_PER_RECORD = 3;

  private final Tape tape;
  private final Origin origin;
  private final Typing typing;
  private final List<BadRecord> bad = new ArrayList<>();
  private int[] entries = new int[64 * INTS_PER_RECORD];
  private int used;

  /** Where the records came from. */
  interface Origin {
    BadRecord describe(int start, int end, Misfit misfit);
  }

  /**
   * What the format knows of its values' types.
   *
   * @param cells whether every value comes as a string, whatever it means
   * @param declared the types that the input states, under its own keys; a struct without fields
   *     stands for a type that it leaves open
   */
  public record Typing(boolean cells, StructType declared) {
    static final Typing JSON = new Typing(false, StructType.EMPTY);
    static final Typing CELLS = new Typing(true, StructType.EMPTY);
  }

  /** Starts a batch on a tape, whose tokens will point into {@code input}. */
  Records(Tape tape, byte[] input, Origin origin, Typing typing) {
    this.tape = tape;
    this.origin = origin;
    this.typing = typing;
    tape.reset(input);
  }

  /** A batch of no records, which says what fields those after it have. */
  static Records declaring(StructType fields, Tape tape) {
    Chunk nothing = new Chunk("", 1, Bytes.EMPTY, 0);
    return new Records(tape, nothing.bytes, nothing::bad, new Typing(false, fields));
  }

  public Tape tape() {
    return tape;
  }

  public Typing typing() {
    return typing;
  }

  /** The records that have been found bad so far, in the input's order. */
  public List<BadRecord> bad() {
    return bad.stream().sorted(Comparator.comparingLong(BadRecord::line)).toList();
  }

  /**
   * Gives each record's token to a visitor, which may throw a {@link Misfit}. Returns whether it
   * threw none. Later visits pass over the records for which it did.
   */
  public boolean visit(IntConsumer visitor) {
    int known = bad.size();
    for (int at = 0; at < used; at += INTS_PER_RECORD) {
      try {
        if (entries[at] != REFUSED) {
          visitor.accept(entries[at]);
        }
      } catch (Misfit misfit) {
        bad.add(origin.describe(entries[at + 1], entries[at + 2], misfit));
        entries[at] = REFUSED;
      }
    }
    return bad.size() == known;
  }

  void add(int token, int start, int end) {
    if (used == entries.length) {
      entries = Arrays.copyOf(entries, 2 * used);
    }
    entries[used++] = token;
    entries[used++] = start;
    entries[used++] = end;
  }

  /** Also takes what there is of the record off the tape. */
  void refuse(int token, int start, int end, Misfit misfit) {
    bad.add(origin.describe(start, end, misfit));
    tape.truncate(token);
  }
}
