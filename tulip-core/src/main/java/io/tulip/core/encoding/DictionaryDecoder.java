package io.tulip.core.encoding;

import io.tulip.core.CorruptDataException;

/** Decodes {@link Encoding#DICTIONARY}. */
final class DictionaryDecoder implements Decoder {
  private final long[] entries;
  private final byte[] bytes;
  private final Decoder codes;

  DictionaryDecoder(Decoder entryRun, int size, Decoder codes) {
    this.entries = new long[size];
    entryRun.read(0, size, entries);
    this.bytes = entryRun.bytes();
    this.codes = codes;
  }

  @Override
  public void read(int from, int count, long[] out) {
    codes.read(from, count, out);
    long[] entries = this.entries;
    long bits = 0;
    int i = 0;
    for (int code; i < count && (code = (int) out[i]) >= 0 && code < entries.length; i++) {
      bits |= out[i];
      out[i] = entries[code];
    }
    if (i < count || bits >>> Integer.SIZE != 0) {
      throw new CorruptDataException("a dictionary has no entry " + (i < count ? out[i] : bits));
    }
  }

  @Override
  public byte[] bytes() {
    return bytes;
  }
}
