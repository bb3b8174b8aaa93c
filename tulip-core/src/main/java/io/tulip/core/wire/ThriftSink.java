package io.tulip.core.wire;

import io.tulip.core.Internal;
import org.jspecify.annotations.Nullable;

/** The end of a {@link RowSink} that appends canonical rows to a buffer. */
@Internal
public final class ThriftSink implements RowSink {
  private final WireBuffer out;
  private int rowStart;
  // No stack is needed: after a struct or a container, the last ID is its own.
  private int lastId;
  private boolean isOutOfOrder;
  private @Nullable Canonicalizer sorter;

  ThriftSink(WireBuffer out) {
    this.out = out;
  }

  /** Appends the whole row or, if it is refused, nothing. */
  public <T> void add(T row, ValueWriter<T> writer) {
    int start = out.size();
    try {
      writer.write(row, this);
    } catch (RuntimeException refusal) {
      out.resize(start);
      throw refusal;
    }
  }

  @Override
  public void putNumber(int id, int wireType, long value) {
    if (wireType == Wire.BOOL && isField(id)) {
      header(id, value != 0 ? Wire.TRUE : Wire.FALSE);
      return;
    }
    header(id, wireType);
    if (wireType == Wire.DOUBLE) {
      out.writeFixed64(value);
    } else {
      out.writeInteger(wireType, value);
    }
  }

  @Override
  public void putBytes(int id, byte[] bytes, int start, int length) {
    header(id, Wire.BINARY);
    out.writeBinary(bytes, start, length);
  }

  @Override
  public boolean putString(int id, String text) {
    header(id, Wire.BINARY);
    return Utf8Writer.write(text, out);
  }

  /** A field whose value is encoded already. A boolean's is one byte, as in a container. */
  public void putEncoded(int id, int wireType, byte[] value) {
    if (wireType == Wire.BOOL) {
      putNumber(id, wireType, value[0] & 1);
    } else {
      header(id, wireType);
      out.writeRaw(value, 0, value.length);
    }
  }

  @Override
  public void beginStruct(int id) {
    if (id == ROW) {
      rowStart = out.size();
      isOutOfOrder = false;
    }
    header(id, Wire.STRUCT);
    lastId = 0;
  }

  @Override
  public void endStruct(int id) {
    out.writeStop();
    lastId = id;
    if (id == ROW) {
      endRow();
    }
  }

  @Override
  public void beginList(int id, int size, int elementType) {
    header(id, Wire.LIST);
    out.writeList(size, elementType);
  }

  @Override
  public void beginMap(int id, int size, int keyType, int valueType) {
    header(id, Wire.MAP);
    out.writeMap(size, keyType, valueType);
  }

  @Override
  public void endContainer(int id) {
    lastId = id;
  }

  private void header(int id, int wireType) {
    if (isField(id)) {
      if (id <= lastId) {
        isOutOfOrder = true;
      }
      out.writeField(lastId, id, wireType);
      lastId = id;
    }
  }

  private void endRow() {
    RowLimits.check(out.array(), rowStart, out.size() - rowStart);
    if (isOutOfOrder) {
      if (sorter == null) {
        sorter = new Canonicalizer();
      }
      WireBuffer sorted = sorter.rewrite(out.array(), rowStart, out.size() - rowStart);
      out.resize(rowStart);
      out.writeRaw(sorted.array(), 0, sorted.size());
    }
  }

  private static boolean isField(int id) {
    return id > SECOND_PART;
  }
}
