package io.tulip.core.encoding;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import io.tulip.core.CorruptDataException;
import io.tulip.core.Limits;
import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.Cursor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads sections into memory that is reused from block to block. Close it when done. */
public final class Inflater implements AutoCloseable {
  /** Spare bytes that follow every section, so that decoders can load two longs at its end. */
  public static final int PADDING = ShortText.WINDOW;

  // zstd cannot do better: a block of 128 KiB takes at least 4 bytes.
  private static final int MAX_RATIO = 32_768;

  private @Nullable ZstdDecompressCtx zstd;
  private byte[] arena = Bytes.EMPTY;
  private long[] scratch = {};
  private int used;
  private long wanted;
  private int allowance = Limits.MAX_BLOCK_BYTES;

  // A chunk is opened by its filter and by its reader, and a shared segment by each of its chunks.
  private final Map<Spot, Section> reserved = new HashMap<>();
  private final Set<Spot> filled = new HashSet<>();
  private final Set<Spot> spent = new HashSet<>();

  /** The array counts by its identity. */
  private record Spot(Object array, int offset) {
    static Spot of(Cursor in) {
      return new Spot(in.array(), in.position());
    }
  }

  /** Inflated bytes. */
  public static final class Section {
    public final byte[] array;
    public final int offset;
    public final int length;

    Section(byte[] array, int offset, int length) {
      this.array = array;
      this.offset = offset;
      this.length = length;
    }
  }

  /** Counts bytes that the block will expand to, unless it did so for this place before. */
  void spend(int bytes, Cursor in) {
    if (spent.add(Spot.of(in))) {
      deduct(bytes, in);
    }
  }

  private void deduct(int bytes, Cursor in) {
    if (bytes > allowance) {
      throw in.malformed(
          "its block inflates to more than the limit of "
              + (Limits.MAX_BLOCK_BYTES >> 20)
              + " MiB");
    }
    allowance -= bytes;
  }

  /** A section as it is stored. */
  static final class Stored {
    final int length;
    private final byte[] array;
    private final int offset;
    private final int storedLength;

    Stored(Cursor in, int maxLength) {
      length = in.readCount(maxLength);
      storedLength = in.readLength();
      array = in.array();
      offset = in.take(storedLength);
      if (storedLength > length || length > (long) storedLength * MAX_RATIO) {
        throw in.malformed(storedLength + " bytes cannot inflate to " + length);
      }
    }
  }

  /** Reads a section of at most {@code maxLength} bytes. One stored raw is not copied. */
  public Section readSection(Cursor in, int maxLength) {
    Stored stored = new Stored(in, maxLength);
    if (stored.storedLength == stored.length) {
      return new Section(stored.array, stored.offset, stored.length);
    }
    Section section = reserve(stored.length, in);
    fill(section, 0, stored);
    return section;
  }

  /** Room for what the bytes before the cursor inflate to. Asking again gives the same room. */
  Section reserve(int length, Cursor in) {
    Section section = reserved.get(Spot.of(in));
    if (section == null) {
      deduct(length, in);
      section = allocate(length);
      reserved.put(Spot.of(in), section);
    }
    return section;
  }

  /** Inflates into reserved room, unless that was done before. */
  void fill(Section room, int at, Stored stored) {
    Spot target = new Spot(room.array, room.offset + at);
    if (filled.contains(target)) {
      return;
    }
    if (stored.storedLength == stored.length) {
      System.arraycopy(stored.array, stored.offset, room.array, target.offset, stored.length);
    } else if (inflate(stored, room.array, target.offset) != stored.length) {
      throw new CorruptDataException("a section inflates to less than its stated length");
    }
    filled.add(target);
  }

  public Section readExactSection(Cursor in, int length) {
    Section section = readSection(in, length);
    if (section.length != length) {
      throw in.malformed("a section has " + section.length + " bytes instead of " + length);
    }
    return section;
  }

  /** Ends the life of every section so far, and sizes the arena for as much again. */
  public void recycle() {
    if (wanted > arena.length) {
      arena = new byte[Bytes.grownLength(arena.length, wanted + wanted / 8)];
    }
    reserved.clear();
    filled.clear();
    spent.clear();
    used = 0;
    wanted = 0;
    allowance = Limits.MAX_BLOCK_BYTES;
  }

  /** Sections that the arena has no room for count too. */
  public long heldBytes() {
    return arena.length + (wanted - used) + (long) Long.BYTES * scratch.length;
  }

  /** For use within one call of a decoder. */
  long[] scratch(int length) {
    if (scratch.length < length) {
      scratch = new long[Bytes.grownLength(scratch.length, length)];
    }
    return scratch;
  }

  private int inflate(Stored stored, byte[] into, int offset) {
    if (zstd == null) {
      zstd = new ZstdDecompressCtx();
    }
    try {
      return zstd.decompressByteArray(
          into, offset, stored.length, stored.array, stored.offset, stored.storedLength);
    } catch (ZstdException e) {
      throw new CorruptDataException("zstd says: " + e.getMessage(), e);
    }
  }

  private Section allocate(int length) {
    wanted += length + PADDING;
    if (length + PADDING > arena.length - used) {
      return new Section(new byte[length + PADDING], 0, length);
    }
    used += length;
    return new Section(arena, used - length, length);
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
      zstd = null;
    }
  }
}
