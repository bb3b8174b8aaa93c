package io.tulip.logger;

import io.tulip.core.TulipException;
import io.tulip.core.schema.History;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decodes a stream that mixes schemas, by the lineage in each row's metadata. Thread-safe. */
public final class MixedStream<T> {
  private final Map<Integer, Codec<? extends T>> byLineage = new HashMap<>();

  public MixedStream(List<? extends Codec<? extends T>> codecs) {
    for (Codec<? extends T> codec : codecs) {
      History history = codec.history();
      if (history.lineage().isEmpty()
          || byLineage.put(history.lineage().getAsInt(), codec) != null) {
        throw new TulipException(
            history.title() + " has no lineage of its own, so its rows cannot be told from others");
      }
    }
  }

  /** Refuses a row that names none of the codecs' lineages. */
  public T decode(byte[] row) {
    Integer lineage = Metadata.read(row).lineage();
    if (lineage == null) {
      throw new TulipException(
          "the row names no lineage; have its writer stamp it with Metadata.of(history)");
    }
    Codec<? extends T> codec = byLineage.get(lineage);
    if (codec == null) {
      throw new TulipException(
          "the row is of schema #%08x, for which this stream has no codec".formatted(lineage));
    }
    return codec.decode(row);
  }
}
