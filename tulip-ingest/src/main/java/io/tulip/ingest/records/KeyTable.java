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

  /** The first and the last eight bytes are all of most keys, and are compared without a loop. */
  private static final class Key {
    final long head;
    final long tail;
    final byte[] bytes;
    final String name;

    Key(long head, long tail, byte[] bytes) {
      this.head = head;
      this.tail = tail;
      this.bytes = bytes;
      name = new String(bytes, UTF_8);
    }
  }

  /** The key's number, or {@link #NOT_KEPT}. */
  int find(byte[] bytes, int start, int length) {
    long head = Bytes.loadLong(bytes, start, bytes.length);
    long tail = 0;
    if (length < Long.BYTES) {
      head &= ~(-1L << (length * Byte.SIZE));
    } else {
      tail = Bytes.loadLong(bytes, start + length - Long.BYTES);
    }
    int slot = (int) ((((head + length) * GOLDEN + tail) * GOLDEN) >>> -SLOT_BITS);
    for (int probes = 0; probes < MAX_PROBES; probes++, slot = (slot + 1) & (slots.length - 1)) {
      Key key = slots[slot];
      if (key == null) {
        return add(slot, head, tail, bytes, start, length);
      }
      if (key.head == head
          && key.tail == tail
          && key.bytes.length == length
          && (length <= 2 * Long.BYTES
              || Arrays.equals(key.bytes, 0, length, bytes, start, start + length))) {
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
    }
  }

  private int add(int slot, long head, long tail, byte[] bytes, int start, int length) {
    if (count == MAX_KEYS || length > MAX_LENGTH) {
      return NOT_KEPT;
    }
    count++;
    slots[slot] = new Key(head, tail, Arrays.copyOfRange(bytes, start, start + length));
    return slot;
  }
}
