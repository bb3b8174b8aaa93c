package io.tulip.udf;

import io.tulip.core.TulipException;
import io.tulip.core.row.Trailer;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import io.tulip.serde.row.HiveValue;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;

/** Reads one field of a bare row, with no history. */
@Description(
    name = "tulip_get",
    value =
        "_FUNC_(row, path[, type]) - Returns the field of a Tulip row at a path of IDs, such as '4.2'",
    extended =
        """
        Without a type the result is a string: a value as it is on the wire, or JSON if it has parts.
          > SELECT _FUNC_(unhex('151400'), '1', 'int');
          10""")
public final class TulipGet extends TulipFunction {
  private static final Pattern PATH = Pattern.compile("[0-9]{1,5}(\\.[0-9]{1,5}){0,63}");

  @Override
  Call prepare(Arguments arguments) {
    arguments.require(2, 3, "a row, a path and perhaps a type");
    String path = arguments.constant(1, "path");
    if (!PATH.matcher(path).matches()) {
      throw new TulipException("'" + path + "' is not a path of IDs, such as '4.2'");
    }
    int[] ids = Stream.of(path.split("\\.", 0)).mapToInt(Integer::parseInt).toArray();
    return arguments.count() == 3 ? typed(arguments, path, ids) : untyped(arguments, path, ids);
  }

  private static Call untyped(Arguments arguments, String path, int[] ids) {
    return Call.returning(
        ScalarType.STRING,
        arguments.onRow(
            row -> {
              Cursor cursor = open(row);
              int type = find(cursor, path, ids);
              if (type == Wire.STOP) {
                return null;
              }
              Cursor value = WireJson.open(alone(type, cursor));
              return new Text(WireJson.text(value.readField(0), value));
            }));
  }

  /** Has the core decode the value, as the only field of a row of its own. */
  private static Call typed(Arguments arguments, String path, int[] ids) {
    History history = holding(path, arguments.constant(2, "type"));
    Type type = history.columns().fields().get(0).type();
    BareRowReader rows = new BareRowReader(history);
    HiveValue value = HiveValue.of(type);
    return Call.returning(
        type,
        arguments.onRow(
            row -> {
              Cursor cursor = open(row);
              int wireType = find(cursor, path, ids);
              return wireType == Wire.STOP
                  ? null
                  : value.read(rows.decode(alone(wireType, cursor)).child(0), 0);
            }));
  }

  private static History holding(String path, String type) {
    try {
      Field field = Field.of(1, path, Type.parse(type));
      return History.of("tulip_get", OptionalInt.empty(), 1, new StructType(List.of(field)));
    } catch (TulipException e) {
      throw new TulipException("'" + type + "' is not a type as a history spells it", e);
    }
  }

  private static Cursor open(BytesWritable row) {
    BareRowReader.verify(row, new Trailer());
    return new Cursor(row.getBytes(), 0, row.getLength());
  }

  private static BytesWritable alone(int wireType, Cursor cursor) {
    WireBuffer row = WireBuffer.forRow();
    if (wireType == Wire.BOOL) {
      row.writeBooleanField(0, 1, cursor.readInteger(Wire.BOOL) != 0);
    } else {
      int start = cursor.position();
      cursor.skip(wireType, 1);
      row.writeField(0, 1, wireType);
      row.writeRaw(cursor.array(), start, cursor.position() - start);
    }
    row.writeStop();
    return new BytesWritable(row.array(), row.size());
  }

  /** Moves to the value and returns its wire type, or {@link Wire#STOP} if the row lacks it. */
  private static int find(Cursor cursor, String path, int[] ids) {
    int type = Wire.STRUCT;
    for (int i = 0; i < ids.length && type != Wire.STOP; i++) {
      if (type != Wire.STRUCT) {
        throw new TulipException(
            "the path %s leads through ID %d, whose type is %s, not struct"
                .formatted(path, ids[i - 1], Wire.name(type)));
      }
      type = findLast(cursor, ids[i]);
    }
    return type;
  }

  /** Thrift allows fields in any order, and of two with one ID the last counts. */
  private static int findLast(Cursor cursor, int wanted) {
    int found = Wire.STOP;
    long value = cursor.mark();
    for (int id = 0, type; (type = cursor.readField(id)) != Wire.STOP; cursor.skip(type, 1)) {
      id = cursor.fieldId();
      if (id == wanted) {
        found = type;
        value = cursor.mark();
      }
    }
    cursor.rewind(value);
    return found;
  }
}
