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
    for (int i = 0; i < count; i++) {
      long code = out[i];
      if (code < 0 || code >= entries.length) {
        throw new CorruptDataException("a dictionary has no entry " + code);
      }
      out[i] = entries[(int) code];
    }
  }

  @Override
  public byte[] bytes() {
    return bytes;
  }
}
