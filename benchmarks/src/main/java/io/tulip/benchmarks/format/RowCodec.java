package io.tulip.benchmarks.format;

import java.io.IOException;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Writable;

/** The step between a SerDe's writable and the row's bytes. A result lasts until the next call. */
public interface RowCodec {
  BinaryComparable encode(Writable serialized) throws IOException;

  Writable decode(BinaryComparable bytes) throws IOException;
}
