package io.tulip.spark.vector;

import static java.util.Objects.requireNonNull;

import io.tulip.core.file.Scan;
import io.tulip.core.scalar.DecimalDomain;
import io.tulip.core.schema.ContainerType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.vector.NestedVector;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.Vector;
import io.tulip.spark.types.SparkTypes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Shows one of the core's vectors to Spark, with no copy. A nested field is decoded from the batch
 * on in which it is first asked for.
 *
 * <p>One class serves every nested type, which keeps the calls in Spark's shared code monomorphic.
 * It is public for the code that Spark generates.
 */
public sealed class VectorColumn extends ColumnVector permits TextColumn {
  private static final VectorColumn[] NO_CHILDREN = {};

  private static final boolean[] NO_NULLS = new boolean[Scan.BATCH_ROWS];
  private static final long MICROS_PER_MILLI = 1_000;

  private final Supplier<Vector> source;
  private final VectorColumn[] children;
  private final boolean isMillis;

  // The loaded vector's parts, which Spark's loops reach here with one load instead of three.
  private @Nullable Vector vector;
  private boolean mayHaveNulls;
  private boolean[] nulls = {};
  private long[] values = {};
  private byte[] bytes = {};
  private int[] offsets = {};

  /** Spark's type may lack fields of a struct, and have the rest in any order. */
  VectorColumn(String path, Type own, DataType spark, Supplier<Vector> source) {
    super(spark);
    SparkTypes.requireAlike(path, own, spark);
    // Spark has no room for the nanoseconds, which are the second child.
    boolean hasNanos = own.equals(ScalarType.TIMESTAMP);
    this.source = hasNanos ? () -> ((NestedVector) source.get()).child(0) : source;
    isMillis = own.equals(ScalarType.timestamp(3));
    children = children(path, own, spark);
  }

  private VectorColumn[] children(String path, Type own, DataType spark) {
    if (own instanceof StructType struct) {
      int[] positions = SparkTypes.positions(path, struct, spark);
      List<StructField> wanted = SparkTypes.fields(spark);
      return IntStream.range(0, positions.length)
          .mapToObj(i -> field(path, struct, positions[i], wanted.get(i).dataType()))
          .toArray(VectorColumn[]::new);
    }
    if (own instanceof ContainerType container) {
      List<DataType> parts = SparkTypes.parts(spark);
      return IntStream.range(0, parts.size())
          .mapToObj(
              i ->
                  new VectorColumn(
                      path, container.parts().get(i).type(), parts.get(i), sourceOf(i)))
          .toArray(VectorColumn[]::new);
    }
    return NO_CHILDREN;
  }

  private VectorColumn field(String path, StructType struct, int position, DataType spark) {
    Field field = struct.fields().get(position);
    return path.isEmpty() && TextColumn.serves(spark)
        ? new TextColumn(field.path(path), field.type(), spark, sourceOf(position))
        : new VectorColumn(field.path(path), field.type(), spark, sourceOf(position));
  }

  private Supplier<Vector> sourceOf(int position) {
    return () -> ((NestedVector) loaded()).child(position);
  }

  /**
   * Moves to the next batch, with the children that have been asked for before. Were each decoded
   * on demand every time, the JIT would build all of that into the getters.
   */
  final void advance() {
    decode();
    for (VectorColumn child : children) {
      if (child.vector != null) {
        child.advance();
      }
    }
  }

  private Vector loaded() {
    return requireNonNull(vector);
  }

  void decode() {
    Vector loaded = source.get();
    mayHaveNulls = loaded.mayHaveNulls;
    nulls = loaded.nulls;
    if (loaded instanceof ScalarVector scalars) {
      values = scalars.values;
      bytes = scalars.bytes;
    } else if (loaded instanceof ContainerVector containers) {
      offsets = containers.offsets;
    }
    vector = loaded;
  }

  public final boolean mayHaveNulls() {
    return mayHaveNulls;
  }

  /** Without any NULL, this has only enough entries for a table's own columns. */
  public final boolean[] nulls() {
    return mayHaveNulls ? nulls : NO_NULLS;
  }

  public final byte[] bytes() {
    return bytes;
  }

  public final int[] offsets() {
    return offsets;
  }

  /** As {@link ScalarVector} has them. */
  public final long[] values() {
    return values;
  }

  @Override
  public boolean isNullAt(int row) {
    return mayHaveNulls && nulls[row];
  }

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    int size = loaded().size;
    return mayHaveNulls ? (int) IntStream.range(0, size).filter(this::isNullAt).count() : 0;
  }

  @Override
  public boolean getBoolean(int row) {
    return values[row] != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) values[row];
  }

  @Override
  public short getShort(int row) {
    return (short) values[row];
  }

  @Override
  public int getInt(int row) {
    return (int) values[row];
  }

  @Override
  public long getLong(int row) {
    return isMillis ? Math.multiplyExact(values[row], MICROS_PER_MILLI) : values[row];
  }

  @Override
  public float getFloat(int row) {
    return (float) getDouble(row);
  }

  @Override
  public double getDouble(int row) {
    return Double.longBitsToDouble(values[row]);
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    long value = values[row];
    if (precision <= DecimalDomain.MAX_LONG_DIGITS) {
      return Decimal.createUnsafe(value, precision, scale);
    }
    BigInteger unscaled =
        new BigInteger(bytes, ScalarVector.start(value), ScalarVector.length(value));
    return Decimal.apply(new BigDecimal(unscaled, scale), precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return isNullAt(row) ? null : string(values[row]);
  }

  /** The text of one of the {@link #values}. */
  public UTF8String string(long slice) {
    return UTF8String.fromBytes(bytes, ScalarVector.start(slice), ScalarVector.length(slice));
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return isNullAt(row) ? null : ((ScalarVector) loaded()).bytesAt(row);
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    return isNullAt(row) ? null : new ColumnarArray(getChild(0), offsets[row], sizeAt(row));
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    return isNullAt(row)
        ? null
        : new ColumnarMap(getChild(0), getChild(1), offsets[row], sizeAt(row));
  }

  /** This and the next two are for a row that is not NULL. */
  public final InternalRow struct(int row) {
    return new StructValue(this, row);
  }

  public final ArrayData array(int row) {
    return new ArrayValue(getChild(0), offsets[row], sizeAt(row));
  }

  public final MapData map(int row) {
    return new MapValue(this, offsets[row], sizeAt(row));
  }

  private int sizeAt(int row) {
    return offsets[row + 1] - offsets[row];
  }

  @Override
  public final VectorColumn getChild(int ordinal) {
    VectorColumn child = children[ordinal];
    if (child.vector == null) {
      child.decode();
    }
    return child;
  }

  final int childCount() {
    return children.length;
  }

  /** A child, which holds nothing until it is {@linkplain #getChild asked for}. */
  final VectorColumn child(int ordinal) {
    return children[ordinal];
  }

  /** The scan owns the memory. */
  @Override
  public void close() {}
}
