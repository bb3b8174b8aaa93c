package io.tulip.logger.kafka;

import io.tulip.core.TulipException;
import io.tulip.logger.Codec;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** Writes a value as a bare row. Where a class must be named, extend this and pass the codec. */
public class TulipSerializer<T> implements Serializer<T> {
  private static final ThreadLocal<Integer> LAST_ROW_BYTES = ThreadLocal.withInitial(() -> 0);

  private final Codec<T> codec;

  public TulipSerializer(Codec<T> codec) {
    this.codec = codec;
  }

  /** The size of this thread's last row, which a producer does not tell its caller. */
  static int lastRowBytes() {
    return LAST_ROW_BYTES.get();
  }

  /** A null value stays Kafka's tombstone. */
  @Override
  public final byte @Nullable [] serialize(String topic, @Nullable T value) {
    if (value == null) {
      return null;
    }
    try {
      byte[] row = codec.encode(value);
      LAST_ROW_BYTES.set(row.length);
      return row;
    } catch (TulipException e) {
      throw new SerializationException("cannot write a row to " + topic + ": " + e.getMessage(), e);
    }
  }
}
