package io.tulip.core.encoding;

import io.tulip.core.wire.Bytes;
import io.tulip.core.wire.Cursor;
import java.util.Arrays;

/** Decodes {@link Encoding#BITS} and {@link Encoding#PLANES}. */
abstract class IntegerDecoder implements Decoder {

  final long base;
  final long step;
  private final boolean delta;
  private int position;
  private long previous;

  IntegerDecoder(Scale frame) {
    base = frame.base();
    step = frame.step();
    delta = frame.delta();
    previous = frame.origin();
  }

  static Decoder open(int count, Cursor in, Inflater inflater) {
    return open(Encoding.read(in), count, in, inflater);
  }

  static Decoder open(Encoding encoding, int count, Cursor in, Inflater inflater) {
    return switch (encoding) {
      case BITS -> new Bits(Scale.read(in), count, in);
      case PLANES -> new Planes(Scale.read(in), count, in, inflater);
      default -> throw in.malformed("integers are not stored as " + encoding);
    };
  }

  /** Yields {@code base + residual * step}. */
  abstract void unpack(int from, int count, long[] out);

  abstract long sumResiduals(int from, int count);

  @Override
  public final boolean canPick() {
    return !delta;
  }

  @Override
  public final long sum(int from, int count) {
    return delta ? Decoder.super.sum(from, count) : sumUnpacked(from, count);
  }

  private long sumUnpacked(int from, int count) {
    return base * count + sumResiduals(from, count) * step;
  }

  @Override
  public final void read(int from, int count, long[] out) {
    if (!delta) {
      unpack(from, count, out);
      return;
    }
    previous += sumUnpacked(position, from - position);

    unpack(from, count, out);
    long sum = previous;
    for (int i = 0; i < count; i++) {
      sum += out[i];
      out[i] = sum;
    }
    previous = sum;
    position = from + count;
  }

  private static final class Bits extends IntegerDecoder {
    private final byte[] bytes;
    private final int offset;
    private final int width;

    Bits(Scale frame, int count, Cursor in) {
      super(frame);
      bytes = in.array();
      offset = in.take((int) Math.min(frame.packedBytes(count), Integer.MAX_VALUE));
      width = frame.packedWidth();
    }

    @Override
    public void pick(int[] indexes, int count, long[] out) {
      if (width == 0) {
        Arrays.fill(out, 0, count, base);
        return;
      }
      long mask = -1L >>> -width;
      for (int i = 0; i < count; i++) {
        long bit = (long) offset * Byte.SIZE + (long) indexes[i] * width;
        out[i] = base + (Bytes.loadLong(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask) * step;
      }
    }

    @Override
    long sumResiduals(int from, int count) {
      long mask = -1L >>> -width;
      long bit = (long) offset * Byte.SIZE + (long) from * width;
      long sum = 0;
      for (int i = 0; i < count && width > 0; i++, bit += width) {
        sum += Bytes.loadLong(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask;
      }
      return sum;
    }

    @Override
    void unpack(int from, int count, long[] out) {
      if (width == 0) {
        Arrays.fill(out, 0, count, base);
        return;
      }
      byte[] bytes = this.bytes;
      int width = this.width;
      long base = this.base;
      long step = this.step;
      long mask = -1L >>> -width;
      long bit = (long) offset * Byte.SIZE + (long) from * width;
      int i = 0;
      if (width <= 14) {
        // Four residuals fit one load.
        for (; i < count - 3; i += 4, bit += 4L * width) {
          long word = Bytes.loadLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
          out[i] = base + (word & mask) * step;
          out[i + 1] = base + (word >>> width & mask) * step;
          out[i + 2] = base + (word >>> (2 * width) & mask) * step;
          out[i + 3] = base + (word >>> (3 * width) & mask) * step;
        }
      }
      for (; i < count; i++, bit += width) {
        out[i] = base + (Bytes.loadLong(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask) * step;
      }
    }
  }

  private static final class Planes extends IntegerDecoder {
    private final Inflater.Section[] planes;

    Planes(Scale frame, int count, Cursor in, Inflater inflater) {
      super(frame);
      if (frame.width() == 0) {
        throw in.malformed("integers have no planes");
      }
      planes = new Inflater.Section[frame.planeCount()];
      Arrays.setAll(planes, unused -> inflater.readExactSection(in, count));
    }

    @Override
    void unpack(int from, int count, long[] out) {
      long base = this.base;
      long step = this.step;
      byte[] low = planes[0].array;
      int lowAt = planes[0].offset + from;
      if (planes.length == 1) {
        for (int i = 0; i < count; i++) {
          out[i] = base + (low[lowAt + i] & 0xff) * step;
        }
        return;
      }
      // Two planes are the commonest case, and worth one pass.
      byte[] high = planes[1].array;
      int highAt = planes[1].offset + from;
      for (int i = 0; i < count; i++) {
        out[i] = base + ((low[lowAt + i] & 0xff) | (high[highAt + i] & 0xff) << Byte.SIZE) * step;
      }
      for (int plane = 2; plane < planes.length; plane++) {
        add(
            planes[plane].array,
            planes[plane].offset + from,
            step << (plane * Byte.SIZE),
            count,
            out);
      }
    }

    @Override
    public void pick(int[] indexes, int count, long[] out) {
      Arrays.fill(out, 0, count, base);
      for (int plane = 0; plane < planes.length; plane++) {
        byte[] bytes = planes[plane].array;
        int offset = planes[plane].offset;
        long weight = step << (plane * Byte.SIZE);
        for (int i = 0; i < count; i++) {
          out[i] += (bytes[offset + indexes[i]] & 0xff) * weight;
        }
      }
    }

    @Override
    long sumResiduals(int from, int count) {
      long sum = 0;
      for (int plane = 0; plane < planes.length; plane++) {
        byte[] bytes = planes[plane].array;
        // A run is too short for this to overflow.
        int bytesSum = 0;
        for (int at = planes[plane].offset + from, end = at + count; at < end; at++) {
          bytesSum += bytes[at] & 0xff;
        }
        sum += (long) bytesSum << (plane * Byte.SIZE);
      }
      return sum;
    }

    private static void add(byte[] bytes, int offset, long weight, int count, long[] out) {
      for (int i = 0; i < count; i++) {
        out[i] += (bytes[offset + i] & 0xff) * weight;
      }
    }
  }
}
