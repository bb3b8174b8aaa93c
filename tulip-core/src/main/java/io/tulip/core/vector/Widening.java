package io.tulip.core.vector;

/** The common exact conversions that change a value's bits, as loops that allocate nothing. */
abstract class Widening implements Conversion {
  private final ScalarVector result = new ScalarVector();

  @Override
  public final Vector apply(Vector source) {
    result.copyNulls(source);
    widen(((ScalarVector) source).values, result.values, source.size);
    return result;
  }

  abstract void widen(long[] from, long[] to, int size);

  /** An integer or a decimal to a decimal with more digits after the point. */
  static final class Scaled extends Widening {
    private final long factor;

    Scaled(long factor) {
      this.factor = factor;
    }

    @Override
    void widen(long[] from, long[] to, int size) {
      for (int i = 0; i < size; i++) {
        to[i] = from[i] * factor;
      }
    }
  }

  /** An integer to a floating type that holds it. */
  static final class ToDouble extends Widening {
    @Override
    void widen(long[] from, long[] to, int size) {
      for (int i = 0; i < size; i++) {
        to[i] = Double.doubleToRawLongBits((double) from[i]);
      }
    }
  }

  /** Bigints to doubles, as ingestion retypes them. Only a batch with a large one is checked. */
  static final class SmallToDouble implements Conversion {
    private static final int EXACT_BITS = 53;

    private final Conversion unchecked = new ToDouble();
    private final Conversion checked;

    SmallToDouble(Conversion checked) {
      this.checked = checked;
    }

    @Override
    public Vector apply(Vector source) {
      long[] values = ((ScalarVector) source).values;
      long magnitudes = 0;
      for (int i = 0; i < source.size; i++) {
        magnitudes |= values[i] ^ (values[i] >> (Long.SIZE - 1));
      }
      return (magnitudes >>> EXACT_BITS == 0 ? unchecked : checked).apply(source);
    }
  }

  /** Microseconds to the timestamp that has nanoseconds beside them. */
  static final class ToNanos implements Conversion {
    private final ScalarVector noNanos = new ScalarVector();
    private final NestedVector result = NestedVector.of(false, 2, null);

    @Override
    public Vector apply(Vector micros) {
      noNanos.fillNulls(micros.size);
      result.copyNulls(micros);
      result.pin(0, micros);
      result.pin(1, noNanos);
      return result;
    }
  }
}
