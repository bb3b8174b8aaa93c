package io.tulip.ingest.encode;

import io.tulip.core.wire.RowSink;

/** Keeps nothing. Writing a value to it shows whether the value fits. */
enum DiscardingSink implements RowSink {
  INSTANCE;

  @Override
  public void putNumber(int id, int wireType, long value) {}

  @Override
  public void putBytes(int id, byte[] bytes, int start, int length) {}

  @Override
  public boolean putString(int id, String text) {
    return true;
  }

  @Override
  public void beginStruct(int id) {}

  @Override
  public void endStruct(int id) {}

  @Override
  public void beginList(int id, int size, int elementType) {}

  @Override
  public void beginMap(int id, int size, int keyType, int valueType) {}

  @Override
  public void endContainer(int id) {}
}
