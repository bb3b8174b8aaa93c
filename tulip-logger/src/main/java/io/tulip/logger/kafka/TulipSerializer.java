package io.tulip.logger.kafka;

import io.tulip.core.TulipException;
import io.tulip.logger.Codec;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** Writes a value as a bare row. Where a class must be named, extend this and pass the codec. */
public class TulipSerializer<T> implements Serializer<T> {
  private final Codec<T> codec;

  public TulipSerializer(Codec<T> codec) {
    this.codec = codec;
  }

  /** A null value stays Kafka's tombstone. */
  @Override
  public final byte @Nullable [] serialize(String topic, @Nullable T value) {
    try {
      return value == null ? null : codec.encode(value);
    } catch (TulipException e) {
      throw new SerializationException("cannot write a row to " + topic + ": " + e.getMessage(), e);
    }
  }
}
