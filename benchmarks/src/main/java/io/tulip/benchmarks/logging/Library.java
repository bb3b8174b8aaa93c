package io.tulip.benchmarks.logging;

import io.tulip.benchmarks.format.Entrant;
import java.util.List;
import java.util.concurrent.Callable;

/** A library, which reuses whatever buffers and objects it lets its users reuse. */
public record Library(String name, Callable<RoundTrip> start) implements Entrant {
  /** Fills the library's own object, encodes it, decodes the bytes, and reads every field. */
  public interface RoundTrip {
    void run(Request request, Tally tally) throws Exception;
  }

  public static List<Library> all() {
    return List.of(
        new Library("tulip", GeneratedTrip::new),
        new Library("tulip-record", RecordTrip::new),
        new Library("thrift", ThriftTrip::new),
        new Library("protobuf", ProtobufTrip::new),
        new Library("avro", AvroTrip::new),
        new Library("fory", ForyTrip::new));
  }
}
