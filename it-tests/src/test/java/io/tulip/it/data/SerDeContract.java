package io.tulip.it.data;

import static io.tulip.core.testing.Values.map;
import static io.tulip.core.testing.Values.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.StructType;
import io.tulip.core.testing.OracleWriter;
import io.tulip.serde.TulipSerDe;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the SerDe does with bare rows under every version of Hive, with libthrift as the oracle. */
public abstract class SerDeContract {
  protected abstract HiveObjects objects();

  /** Initializes the SerDe as this version of Hive does. */
  protected abstract void initialize(TulipSerDe serDe, Properties table) throws SerDeException;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void writesTheBytesThatLibthriftWrites(long seed) throws SerDeException {
    var random = new RandomData(seed);
    String history = random.history(12);
    StructType columns = History.parse(history).columns();
    TulipSerDe serDe = serDe(history);
    ObjectInspector inspector = HiveObjects.inspector(columns);

    for (List<Object> row : random.rows(columns, 200)) {
      assertThat(bytes(serDe.serialize(objects().of(columns, row), inspector)))
          .isEqualTo(OracleWriter.write(columns, row));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void readsWhatLibthriftWrites(long seed) throws SerDeException {
    var random = new RandomData(seed);
    String history = random.history(12);
    StructType columns = History.parse(history).columns();
    TulipSerDe serDe = serDe(history);
    ObjectInspector inspector = HiveObjects.inspector(columns);

    for (List<Object> row : random.rows(columns, 200)) {
      byte[] encoded = OracleWriter.write(columns, row);
      Object read = serDe.deserialize(new BytesWritable(encoded));

      assertThat(SerDeUtils.getJSONString(read, serDe.getObjectInspector()))
          .isEqualTo(SerDeUtils.getJSONString(objects().of(columns, row), inspector));
      assertThat(bytes(serDe.serialize(read, serDe.getObjectInspector()))).isEqualTo(encoded);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 14, 15, 16})
  void agreesWithLibthriftWhereHeadersChangeForm(int size) throws SerDeException {
    String history =
        "t v1 {15: a array<boolean not null>, 31: b boolean, 32: m map<int, int>, 32766: z int}";
    StructType columns = History.parse(history).columns();
    List<Object> row =
        row(IntStream.range(0, size).mapToObj(i -> i % 3 == 0).toList(), false, map(), 0);

    assertThat(bytes(serDe(history).serialize(row, HiveObjects.inspector(columns))))
        .isEqualTo(OracleWriter.write(columns, row));
  }

  protected final TulipSerDe serDe(String history) throws SerDeException {
    var table = new Properties();
    table.putAll(PropertyForm.write(History.parse(history)));
    var serDe = new TulipSerDe();
    initialize(serDe, table);
    return serDe;
  }

  protected static byte[] bytes(Writable row) {
    return ((BytesWritable) row).copyBytes();
  }
}
