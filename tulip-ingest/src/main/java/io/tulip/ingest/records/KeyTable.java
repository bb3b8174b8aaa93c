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

  private final @Nullable Key[] slots = new Key[1 << SLOT_BITS];
  private int count;
  private int last = NOT_KEPT;

  /** The first and the last eight bytes are all of most keys, and are compared without a loop. */
  private static final class Key {
    final long head;
    final long tail;
    final byte[] bytes;
    final String name;
    final int number;

    /** The key that came after this one last time. */
    @Nullable Key next;

    Key(byte[] bytes, int number) {
      this.bytes = bytes;
      this.number = number;
      head = head(bytes, 0, bytes.length);
      tail = tail(bytes, 0, bytes.length);
      name = new String(bytes, UTF_8);
    }

    /** Whether the text, which must be long enough, goes on with this key. */
    boolean isAt(byte[] text, int start) {
      int length = bytes.length;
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
    Key key = last == NOT_KEPT ? null : requireNonNull(slots[last]).next;
    if (key == null
        || key.bytes.length >= limit - start
        || json[start + key.bytes.length] != '"'
        || !key.isAt(json, start)) {
      return NOT_KEPT;
    }
    last = key.number;
    return last;
  }

  /** The key's number, or {@link #NOT_KEPT}. */
  int find(byte[] bytes, int start, int length) {
    long hash =
        ((head(bytes, start, length) + length) * GOLDEN + tail(bytes, start, length)) * GOLDEN;
    int slot = (int) (hash >>> -SLOT_BITS);
    for (int probes = 0; probes < MAX_PROBES; probes++, slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] == null && count < MAX_KEYS && length <= MAX_LENGTH) {
        slots[slot] = new Key(Arrays.copyOfRange(bytes, start, start + length), slot);
        count++;
      }
      Key key = slots[slot];
      if (key == null) {
        break;
      }
      if (key.bytes.length == length && key.isAt(bytes, start)) {
        if (last != NOT_KEPT) {
          requireNonNull(slots[last]).next = key;
        }
        last = slot;
        return slot;
      }
    }
    return NOT_KEPT;
  }

  String name(int number) {
    return requireNonNull(slots[number]).name;
  }

  byte[] bytes(int number) {
    return requireNonNull(slots[number]).bytes;
  }

  /** Only between batches, whose tokens hold the numbers. */
  void clearIfFull() {
    if (count == MAX_KEYS) {
      Arrays.fill(slots, null);
      count = 0;
      last = NOT_KEPT;
    }
  }

  private static long head(byte[] bytes, int start, int length) {
    long word = Bytes.loadLong(bytes, start, bytes.length);
    return length < Long.BYTES ? word & ~(-1L << (length * Byte.SIZE)) : word;
  }

  private static long tail(byte[] bytes, int start, int length) {
    return length <= Long.BYTES ? 0 : Bytes.loadLong(bytes, start + length - Long.BYTES);
  }
}
