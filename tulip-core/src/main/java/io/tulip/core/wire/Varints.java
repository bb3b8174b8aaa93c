package io.tulip.core.wire;

/** Moves 56 bits to and from the low seven bits of a word's eight bytes, without a loop. */
final class Varints {
  static final int BITS_PER_WORD = 56;

  /** The bit of each byte that says another follows. */
  static final long MORE_BITS = 0x8080808080808080L;

  private Varints() {}

  static long spread(long value) {
    long halves = (value & 0x000000000fffffffL) | (value & 0x00fffffff0000000L) << 4;
    long quarters = (halves & 0x00003fff00003fffL) | (halves & 0x0fffc0000fffc000L) << 2;
    return (quarters & 0x007f007f007f007fL) | (quarters & 0x3f803f803f803f80L) << 1;
  }

  static long gather(long word) {
    long quarters = (word & 0x007f007f007f007fL) | (word & 0x7f007f007f007f00L) >>> 1;
    long halves = (quarters & 0x00003fff00003fffL) | (quarters & 0x3fff00003fff0000L) >>> 2;
    return (halves & 0x000000000fffffffL) | (halves & 0x0fffffff00000000L) >>> 4;
  }
}
