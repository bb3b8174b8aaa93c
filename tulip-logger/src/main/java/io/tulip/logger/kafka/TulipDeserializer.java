package io.tulip.logger.kafka;

import io.tulip.core.TulipException;
import io.tulip.logger.Codec;
import io.tulip.logger.MixedStream;
import java.util.function.Function;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Reads a bare row of any version. Where a class must be named, extend this and pass the codec. */
public class TulipDeserializer<T> implements Deserializer<T> {
  private final Function<byte[], T> decoder;

  public TulipDeserializer(Codec<T> codec) {
    decoder = codec::decode;
  }

  /** For a topic that mixes schemas. */
  public TulipDeserializer(MixedStream<T> stream) {
    decoder = stream::decode;
  }

  /** A tombstone stays null. */
  @Override
  public final @Nullable T deserialize(String topic, byte @Nullable [] row) {
    try {
      return row == null ? null : decoder.apply(row);
    } catch (TulipException e) {
      throw new SerializationException(
          "cannot read a row from " + topic + ": " + e.getMessage(), e);
    }
  }
}
