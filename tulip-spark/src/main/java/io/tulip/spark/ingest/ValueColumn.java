package io.tulip.spark.ingest;

import io.tulip.core.TulipException;
import io.tulip.ingest.records.Messages;
import io.tulip.tables.job.StreamBatch;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Where a frame's rows have their messages.
 *
 * @param kafka the positions of the topic, the partition and the offset, if the rows have them
 * @param name what a bad record is otherwise said to be in
 */
record ValueColumn(int position, boolean isText, List<Integer> kafka, String name)
    implements Serializable {
  static ValueColumn of(StructType schema, @Nullable StreamBatch batch) {
    int text = find(schema, "value", StringType.class);
    int binary = find(schema, "value", BinaryType.class);
    if (text < 0 && binary < 0) {
      throw new TulipException(
          "tulip-ingest needs a string or binary column named value, and the rows are "
              + schema.simpleString());
    }
    List<Integer> kafka =
        List.of(
            find(schema, "topic", StringType.class),
            find(schema, "partition", IntegerType.class),
            find(schema, "offset", LongType.class));
    return new ValueColumn(
        Math.max(text, binary),
        text >= 0,
        kafka.contains(-1) ? List.of() : kafka,
        batch == null ? "partition " : "batch " + batch.number() + ", partition ");
  }

  /** Passes over a NULL, which is how Kafka marks a deleted key. */
  Messages messagesOf(Iterator<InternalRow> rows) {
    return new Values(rows);
  }

  private static int find(StructType schema, String name, Class<? extends DataType> type) {
    StructField[] columns = schema.fields();
    return IntStream.range(0, columns.length)
        .filter(
            i -> columns[i].name().equalsIgnoreCase(name) && type.isInstance(columns[i].dataType()))
        .findFirst()
        .orElse(-1);
  }

  private final class Values implements Messages {
    private final Iterator<InternalRow> rows;
    private String source = name + TaskContext.getPartitionId();
    private @Nullable UTF8String topic;
    private int partition;
    private long number;
    private byte[] bytes = {};
    private int offset;
    private int length;

    Values(Iterator<InternalRow> rows) {
      this.rows = rows;
    }

    @Override
    public boolean next() {
      while (rows.hasNext()) {
        InternalRow row = rows.next();
        number++;
        if (!row.isNullAt(position)) {
          locate(row);
          take(row);
          return true;
        }
      }
      return false;
    }

    private void locate(InternalRow row) {
      UTF8String own = kafka.isEmpty() ? null : row.getUTF8String(kafka.get(0));
      if (own == null) {
        return;
      }
      if (!own.equals(topic) || row.getInt(kafka.get(1)) != partition) {
        topic = own.clone();
        partition = row.getInt(kafka.get(1));
        source = topic + "-" + partition;
      }
      number = row.getLong(kafka.get(2));
    }

    private void take(InternalRow row) {
      UTF8String text = isText ? row.getUTF8String(position) : null;
      if (text != null && text.getBaseObject() instanceof byte[] shared) {
        bytes = shared;
        offset = (int) text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET;
        length = text.numBytes();
      } else {
        bytes = text == null ? row.getBinary(position) : text.getBytes();
        offset = 0;
        length = bytes.length;
      }
    }

    @Override
    public byte[] bytes() {
      return bytes;
    }

    @Override
    public int offset() {
      return offset;
    }

    @Override
    public int length() {
      return length;
    }

    @Override
    public String source() {
      return source;
    }

    @Override
    public long position() {
      return number;
    }
  }
}
