package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tulip.core.wire.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a thread has met, so that each is decoded once. Keys may be data, so it is bounded.
 */
final class KeyTable {
  static final int NOT_KEPT = -1;

  private static final int SLOT_BITS = 15;
  private static final int MAX_KEYS = 1 << (SLOT_BITS - 1);
  private static final int MAX_LENGTH = 256;
  private static final int MAX_PROBES = 16;
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private static final int MAX_TRUST = 64;
  private static final int COST_OF_A_MISS = 8;

  private final @Nullable Key[] slots = new Key[1 << SLOT_BITS];
  private final @Nullable Key[] byNumber = new Key[MAX_KEYS];
  // The number of the key that followed each one last time.
  private final int[] successors = new int[MAX_KEYS];
  private int count;
  private int last;
  // Above zero while keys have mostly come in the order that was expected.
  private int trust;

  /** The first and the last eight bytes are all of most keys, and are compared without a loop. */
  private static final class Key {
    final long head;
    final long tail;
    final int length;
    final int number;
    final byte[] bytes;
    final String name;

    Key(byte[] bytes, int number) {
      this.bytes = bytes;
      this.number = number;
      length = bytes.length;
      head = head(bytes, 0, length);
      tail = tail(bytes, 0, length);
      name = new String(bytes, UTF_8);
    }

    /** Whether the text, which must be long enough, goes on with this key. */
    boolean isAt(byte[] text, int start) {
      return head == head(text, start, length)
          && tail == tail(text, start, length)
          && (length <= 2 * Long.BYTES
              || Arrays.equals(bytes, 0, length, text, start, start + length));
    }
  }

  /**
   * The number of the key that usually comes next, if the JSON goes on with it and a quote. That
   * spares looking for the key's end, and hashing it. Otherwise {@link #NOT_KEPT}.
   */
  int findExpected(byte[] json, int start, int limit) {
    Key key = trust > 0 ? byNumber[successors[last]] : null;
    return key != null
            && key.length < limit - start
            && json[start + key.length] == '"'
            && key.isAt(json, start)
        ? follow(key.number)
        : NOT_KEPT;
  }

  /** The key's number, or {@link #NOT_KEPT}. */
  int find(byte[] bytes, int start, int length) {
    if (length == 0 || length > MAX_LENGTH) {
      return NOT_KEPT;
    }
    long hash =
        ((head(bytes, start, length) + length) * GOLDEN + tail(bytes, start, length)) * GOLDEN;
    int slot = (int) (hash >>> -SLOT_BITS);
    for (int probes = 0; probes < MAX_PROBES; probes++, slot = (slot + 1) & (slots.length - 1)) {
      Key key = slots[slot];
      if (key == null) {
        return count == MAX_KEYS
            ? NOT_KEPT
            : add(slot, Arrays.copyOfRange(bytes, start, start + length));
      }
      if (key.length == length && key.isAt(bytes, start)) {
        return follow(key.number);
      }
    }
    return NOT_KEPT;
  }

  String name(int number) {
    return requireNonNull(byNumber[number]).name;
  }

  byte[] bytes(int number) {
    return requireNonNull(byNumber[number]).bytes;
  }

  int length(int number) {
    return requireNonNull(byNumber[number]).length;
  }

  /** Only between batches, whose tokens hold the numbers. */
  void clearIfFull() {
    if (count == MAX_KEYS) {
      Arrays.fill(slots, null);
      count = 0;
      Arrays.fill(byNumber, null);
    }
  }

  private int add(int slot, byte[] bytes) {
    slots[slot] = byNumber[count] = new Key(bytes, count);
    return follow(count++);
  }

  private int follow(int number) {
    // Without a branch, which a log whose keys come in no order would mispredict.
    int missed = Integer.signum(successors[last] ^ number);
    trust = Math.max(-MAX_TRUST, Math.min(MAX_TRUST, trust + 1 - missed * COST_OF_A_MISS));
    successors[last] = number;
    last = number;
    return number;
  }

  private static long head(byte[] bytes, int start, int length) {
    long unwanted = (long) Byte.SIZE * Math.max(0, Long.BYTES - length);
    return Bytes.loadLong(bytes, start, bytes.length) << unwanted;
  }

  private static long tail(byte[] bytes, int start, int length) {
    return head(bytes, start + Math.max(0, length - Long.BYTES), length);
  }
}
