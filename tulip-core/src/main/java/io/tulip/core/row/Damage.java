package io.tulip.core.row;

import io.tulip.core.CorruptDataException;
import io.tulip.core.plan.Column;
import io.tulip.core.plan.Source;
import io.tulip.core.schema.StructType;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;

/** Walks a malformed row again, to name the field in which it goes wrong. */
final class Damage {
  private final Cursor cursor;
  private String place = "the row";

  private Damage(Cursor cursor) {
    this.cursor = cursor;
  }

  static CorruptDataException locate(CorruptDataException failure, Source row, Cursor cursor) {
    Damage damage = new Damage(cursor);
    try {
      damage.walkStruct("", row, 0);
      return failure;
    } catch (CorruptDataException again) {
      return new CorruptDataException(damage.place + " is " + failure.getMessage(), failure);
    }
  }

  private void walkStruct(String path, Source struct, int depth) {
    for (int id = 0, type; (type = cursor.readField(id)) != Wire.STOP; ) {
      id = cursor.fieldId();
      String name = (path.isEmpty() ? "#" : path + ".#") + id;
      Source known = null;
      for (Column column : struct.children()) {
        for (Source source : column.sources()) {
          if (source.id() == id) {
            name = column.path();
            known = source;
          }
        }
      }
      place = "field " + name;
      if (known != null && known.type() instanceof StructType && type == Wire.STRUCT) {
        walkStruct(name, known, depth + 1);
      } else {
        cursor.skip(type, depth + 1);
      }
      place = "what follows field " + name;
    }
  }
}
