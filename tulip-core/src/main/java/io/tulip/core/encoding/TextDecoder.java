package io.tulip.core.encoding;

/** Decodes {@link Encoding#TEXT} into slices of the inflated bytes, copying none. */
final class TextDecoder implements Decoder {
  private final Extents extents;
  private final Inflater.Section section;

  TextDecoder(Decoder lengths, Inflater.Section section) {
    this.extents = new Extents(lengths, section.length);
    this.section = section;
  }

  @Override
  public void read(int from, int count, long[] out) {
    extents.read(from, count, section.offset, out);
  }

  @Override
  public byte[] bytes() {
    return section.array;
  }
}
