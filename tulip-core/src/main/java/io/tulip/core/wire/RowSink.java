package io.tulip.core.wire;

import io.tulip.core.Internal;

/**
 * Takes a row's values, with their field IDs. It has two ends: {@link ThriftSink} makes a bare row,
 * and a file's block puts each value in its column. Adapters reach it only through a {@code Slot},
 * which knows the types.
 *
 * <p>Fields may come in any order, each at most once. In a container, values have a marker for an
 * ID.
 */
@Internal
public interface RowSink {
  /** The ID of the struct that is the row itself. */
  int ROW = Integer.MIN_VALUE;

  /** The ID of a list's element or a map's key. */
  int FIRST_PART = ROW + 1;

  /** The ID of a map's value. */
  int SECOND_PART = ROW + 2;

  /** A boolean as 0 or 1, an integer, or a double's bits. */
  void putNumber(int id, int wireType, long value);

  void putBytes(int id, byte[] bytes, int start, int length);

  /** Returns false for text that UTF-8 cannot hold. The row must then be given up. */
  boolean putString(int id, String text);

  void beginStruct(int id);

  void endStruct(int id);

  void beginList(int id, int size, int elementType);

  void beginMap(int id, int size, int keyType, int valueType);

  /** Follows exactly as many entries as were announced. */
  void endContainer(int id);
}
