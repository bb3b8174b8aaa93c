package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.Limits;
import io.tulip.core.TulipException;
import io.tulip.core.wire.Bytes;
import io.tulip.ingest.values.Misfit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** A stretch of a text file that starts at a record. */
final class Chunk {
  /** Small enough to stay in a processor's cache from reading to encoding. */
  static final int BYTES = 256 << 10;

  static final String NOT_UTF8 =
      "this is not UTF-8 text; name its character set, as in --encoding windows-1252 or --encoding utf-16";

  static final long MAX_BYTES =
      Math.min(Limits.MAX_ROW_BYTES, Runtime.getRuntime().maxMemory() / 16);

  private static final int STRETCH = 4 * Long.BYTES;

  final String file;
  final byte[] bytes;
  final int length;

  /** Of its first byte, in the input's text. */
  final long offset;

  private final long firstLine;
  private int counted;
  private long breaks;

  /** Knows where a format's records end. */
  interface Cutter {
    /** Hands on the whole records at the start of a chunk, and returns their length, or 0. */
    int cut(Chunk chunk, boolean last) throws IOException;
  }

  Chunk(String file, long firstLine, byte[] bytes, int length) {
    this(file, 0, firstLine, bytes, length);
  }

  private Chunk(String file, long offset, long firstLine, byte[] bytes, int length) {
    this.offset = offset;
    this.file = file;
    this.firstLine = firstLine;
    this.bytes = bytes;
    this.length = length;
  }

  /** Offers all of a stream to a cutter. What it leaves is offered again, with more behind it. */
  static void read(String file, InputStream in, Cutter cutter) throws IOException {
    byte[] bytes = new byte[BYTES];
    long line = 1;
    long offset = 0;
    for (int kept = 0; ; ) {
      int length = kept + in.readNBytes(bytes, kept, bytes.length - kept);
      boolean last = length < bytes.length;
      int used = cutter.cut(new Chunk(file, offset, line, bytes, length), last);
      if (last) {
        return;
      }
      line += countBreaks(bytes, 0, used);
      offset += used;
      kept = length - used;
      if (kept >= MAX_BYTES) {
        throw new TulipException(
                "the record that starts here is longer than %d MiB. Look for a quote or bracket that is never closed, pass --records if it wraps an array of records, or give Java more memory"
                    .formatted(MAX_BYTES >> 20))
            .in(file + ":" + line);
      }
      byte[] next = new byte[Math.max(BYTES, 2 * kept)];
      System.arraycopy(bytes, used, next, 0, kept);
      bytes = next;
    }
  }

  Chunk prefix(int end) {
    return new Chunk(file, offset, firstLine, bytes, end);
  }

  /** Quick for offsets that come in rising order. */
  long lineAt(int at) {
    breaks = at < counted ? countBreaks(bytes, 0, at) : breaks + countBreaks(bytes, counted, at);
    counted = at;
    return firstLine + breaks;
  }

  BadRecord bad(int start, int end, Misfit misfit) {
    return BadRecord.of(file, lineAt(start), misfit, bytes, start, end);
  }

  TulipException failure(int at, String problem) {
    return new TulipException(problem).in(file + ":" + lineAt(at));
  }

  String decode(int start, int end) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, end - start)).toString();
    } catch (CharacterCodingException e) {
      throw new Misfit(NOT_UTF8);
    }
  }

  /** The offset of the first CR or LF from here on, or the length. */
  int lineEnd(int from) {
    return find(from, '\n', '\r', '\r');
  }

  /** The offset of the first byte from here on that is one of these, or the length. */
  int find(int from, char one, char other, char third) {
    for (int at = from; at < length; at += Long.BYTES) {
      long word = Bytes.loadLong(bytes, at, bytes.length);
      long found =
          Bytes.firstEqualByte(word, one)
              | Bytes.firstEqualByte(word, other)
              | Bytes.firstEqualByte(word, third);
      if (found != 0) {
        return Math.min(length, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return length;
  }

  /** The offset after the last LF, or 0. */
  int wholeLinesEnd() {
    int end = length;
    while (end > 0 && bytes[end - 1] != '\n') {
      end--;
    }
    return end;
  }

  /** Steps over the LF, CR or CRLF at an offset. */
  int afterBreak(int at) {
    return at + 1 < length && bytes[at] == '\r' && bytes[at + 1] == '\n'
        ? at + 2
        : Math.min(at + 1, length);
  }

  static boolean isBreak(byte b) {
    return b == '\n' || b == '\r';
  }

  private static int countBreaks(byte[] bytes, int from, int to) {
    int count = 0;
    int at = from;
    for (; at < to - STRETCH; at += STRETCH) {
      if (hasControls(bytes, at)) {
        for (int i = 0; i < STRETCH; i += Long.BYTES) {
          long word = Bytes.loadLong(bytes, at + i);
          long beforeFeeds = Bytes.equalBytes(Bytes.loadLong(bytes, at + i + 1), '\n');
          long loneReturns = Bytes.equalBytes(word, '\r') & ~beforeFeeds;
          count += Long.bitCount(Bytes.equalBytes(word, '\n') | loneReturns);
        }
      }
    }
    for (; at < to; at++) {
      boolean loneReturn = bytes[at] == '\r' && (at + 1 == bytes.length || bytes[at + 1] != '\n');
      count += loneReturn || bytes[at] == '\n' ? 1 : 0;
    }
    return count;
  }

  /** Whether a stretch has a byte up to CR, which is quicker to learn than how many breaks. */
  private static boolean hasControls(byte[] bytes, int at) {
    long borrows = 0;
    for (int i = 0; i < STRETCH; i += Long.BYTES) {
      long word = Bytes.loadLong(bytes, at + i);
      borrows |= (word - Bytes.ONES * ('\r' + 1)) & ~word;
    }
    return (borrows & Bytes.HIGH_BITS) != 0;
  }
}
