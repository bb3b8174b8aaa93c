package io.tulip.spark.vector;

import io.tulip.core.schema.Type;
import io.tulip.core.vector.Vector;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Gives a batch's repeated strings one object each. Values from a dictionary are the same slice,
 * and Spark's strings are slow to make, since they have volatile fields.
 *
 * <p>This is for a table's own columns. A nested string is mostly used where it is made, and then
 * the JIT makes no object at all, unless it may have come from here. It is public for generated
 * code.
 */
public final class TextColumn extends VectorColumn {
  private static final int SLOT_BITS = 8;
  // With more distinct values than this, guessing wrong costs more than the objects would.
  private static final int MAX_MISSES = 16;
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;
  private static final long NO_SLICE = -1;

  private final long[] slices = new long[1 << SLOT_BITS];
  private final UTF8String[] strings = new UTF8String[1 << SLOT_BITS];
  private int misses;

  TextColumn(String path, Type own, DataType spark, Supplier<Vector> source) {
    super(path, own, spark, source);
  }

  public static boolean serves(DataType column) {
    return column instanceof StringType;
  }

  /** The same slice may now hold other text, and a string remembers facts about its own. */
  @Override
  void decode() {
    Arrays.fill(slices, NO_SLICE);
    misses = 0;
    super.decode();
  }

  @Override
  public UTF8String string(long slice) {
    if (misses > MAX_MISSES) {
      return super.string(slice);
    }
    int slot = (int) ((slice * GOLDEN) >>> -SLOT_BITS);
    if (slices[slot] != slice) {
      misses++;
      slices[slot] = slice;
      strings[slot] = super.string(slice);
    }
    return strings[slot];
  }
}
