package io.tulip.core.encoding;

import io.tulip.core.CorruptDataException;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.wire.Bytes;

/** Decodes {@link Encoding#DICTIONARY}. */
final class DictionaryDecoder implements Decoder {
  static final int[] NO_CODES = {};

  private final ScalarVector dictionary;
  private final Decoder codes;
  private final boolean keepsCodes;
  private int[] lastCodes = NO_CODES;

  DictionaryDecoder(ScalarVector dictionary, Decoder codes, boolean keepsCodes) {
    this.dictionary = dictionary;
    this.codes = codes;
    this.keepsCodes = keepsCodes;
  }

  @Override
  public void read(int from, int count, long[] out) {
    codes.read(from, count, out);
    lookUp(out, count);
  }

  @Override
  public boolean canPick() {
    return codes.canPick();
  }

  @Override
  public void pick(int[] indexes, int count, long[] out) {
    codes.pick(indexes, count, out);
    lookUp(out, count);
  }

  /** Replaces codes with their entries. */
  private void lookUp(long[] out, int count) {
    if (keepsCodes) {
      keep(out, count);
    }
    long[] entries = dictionary.values;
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
    return dictionary.bytes;
  }

  @Override
  public ScalarVector dictionary() {
    return dictionary;
  }

  @Override
  public int[] codes() {
    return lastCodes;
  }

  private void keep(long[] read, int count) {
    if (lastCodes.length < count) {
      lastCodes = new int[Bytes.grownLength(lastCodes.length, count)];
    }
    int[] kept = lastCodes;
    for (int i = 0; i < count; i++) {
      kept[i] = (int) read[i];
    }
  }
}
