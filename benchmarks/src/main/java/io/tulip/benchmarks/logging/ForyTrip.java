package io.tulip.benchmarks.logging;

import org.apache.fory.Fory;
import org.apache.fory.config.CompatibleMode;
import org.apache.fory.config.Language;
import org.apache.fory.logging.LoggerFactory;
import org.apache.fory.memory.MemoryBuffer;

/** Apache Fory in its compatible mode, in which a schema may change, with registered classes. */
final class ForyTrip implements Library.RoundTrip {
  private final Fory fory;
  private final MemoryBuffer bytes = MemoryBuffer.newHeapBuffer(4_096);

  ForyTrip() {
    LoggerFactory.disableLogging();
    fory =
        Fory.builder()
            .withLanguage(Language.JAVA)
            .withCompatibleMode(CompatibleMode.COMPATIBLE)
            .withRefTracking(false)
            .build();
    fory.register(Request.class);
    fory.register(Request.Geo.class);
  }

  @Override
  public void run(Request request, Tally tally) {
    bytes.readerIndex(0);
    bytes.writerIndex(0);
    fory.serialize(bytes, request.copy());
    ((Request) fory.deserialize(bytes)).addTo(tally);
  }
}
