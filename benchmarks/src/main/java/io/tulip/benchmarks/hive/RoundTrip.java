package io.tulip.benchmarks.hive;

import io.tulip.benchmarks.data.DataSet;
import io.tulip.benchmarks.format.RowCodec;
import io.tulip.benchmarks.format.RowFormat;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BinaryComparable;

/** Takes rows to bytes through one SerDe, and back through another of the same table. */
public final class RoundTrip {
  private final ObjectInspector inspector;
  private final AbstractSerDe serializer;
  private final AbstractSerDe deserializer;
  private final RowCodec codec;
  private final Digest digest;

  public RoundTrip(DataSet data, RowFormat format, Digests digests) throws SerDeException {
    Table table = new Table(data, format);
    inspector = data.inspector();
    serializer = table.serDe;
    deserializer = new Table(data, format).serDe;
    codec = format.codec(table.properties);
    digest = digests.of(deserializer.getObjectInspector());
  }

  public BinaryComparable encode(Object row) throws IOException, SerDeException {
    return codec.encode(serializer.serialize(row, inspector));
  }

  /** Reads every field of every row that comes back, and returns their checksum. */
  public long run(List<Object> rows) throws IOException, SerDeException {
    Checksum checksum = Checksum.ofEveryRow();
    for (Object row : rows) {
      checksum.offer(deserializer.deserialize(codec.decode(encode(row))), digest);
    }
    return checksum.value();
  }
}
