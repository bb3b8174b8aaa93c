package io.tulip.benchmarks.hive;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/**
 * Builds a {@link Digest} for an inspector. It takes each value in the form that the inspector
 * prefers, as Hive's operators do, so that no format pays for a conversion.
 */
public enum Digests {
  /** Covers all of every value. */
  EXACT,
  /** Fetches every value too, but spends no time on the content of strings and decimals. */
  CHEAP;

  public Digest of(ObjectInspector inspector) {
    if (inspector instanceof StructObjectInspector struct) {
      return ofColumns(struct, IntStream.range(0, struct.getAllStructFieldRefs().size()).toArray());
    }
    if (inspector instanceof ListObjectInspector list) {
      return ofList(list);
    }
    if (inspector instanceof MapObjectInspector map) {
      return ofMap(map);
    }
    return ScalarDigests.of((PrimitiveObjectInspector) inspector, this == EXACT);
  }

  public Digest ofColumns(ObjectInspector inspector, int[] columns) {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    StructField[] fields =
        Arrays.stream(columns)
            .mapToObj(struct.getAllStructFieldRefs()::get)
            .toArray(StructField[]::new);
    Digest[] digests =
        Arrays.stream(fields)
            .map(field -> of(field.getFieldObjectInspector()))
            .toArray(Digest[]::new);
    return value -> {
      long sum = fields.length;
      for (int i = 0; i < fields.length; i++) {
        sum = Digest.combine(sum, digests[i].of(struct.getStructFieldData(value, fields[i])));
      }
      return sum;
    };
  }

  private Digest ofList(ListObjectInspector list) {
    Digest elements = of(list.getListElementObjectInspector());
    return value -> {
      int length = list.getListLength(value);
      long sum = length;
      for (int i = 0; i < length; i++) {
        sum = Digest.combine(sum, elements.of(list.getListElement(value, i)));
      }
      return sum;
    };
  }

  /** Ignores the order of the entries, which not every format keeps. */
  private Digest ofMap(MapObjectInspector map) {
    Digest keys = of(map.getMapKeyObjectInspector());
    Digest values = of(map.getMapValueObjectInspector());
    return value -> {
      long sum = 0;
      for (Map.Entry<?, ?> entry : map.getMap(value).entrySet()) {
        long pair = Digest.combine(keys.of(entry.getKey()), values.of(entry.getValue()));
        // A plain sum would miss two values that swapped keys.
        sum += pair * (pair >>> 32 | 1);
      }
      return sum;
    };
  }
}
