package io.tulip.spark.types;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.LocalTimes;
import io.tulip.core.schema.StructType;
import java.util.HashMap;
import java.util.Map;

/** Keeps instants and local times apart. In one column, one kind would be read as the other. */
public final class TimestampKinds {
  private TimestampKinds() {}

  /** Compares the fields that both have. */
  public static void requireSame(StructType directory, StructType given, String place) {
    try {
      requireSame("", directory, given);
    } catch (TulipException e) {
      throw e.in(place);
    }
  }

  private static void requireSame(String parent, StructType directory, StructType given) {
    Map<String, Field> byKey = new HashMap<>();
    directory.fields().forEach(field -> byKey.put(field.key(), field));
    for (Field field : given.fields()) {
      Field match = byKey.get(field.key());
      if (match == null) {
        continue;
      }
      if (LocalTimes.holdsTimestamps(field.type())
          && LocalTimes.holdsTimestamps(match.type())
          && !kind(field).equals(kind(match))) {
        throw new TulipException(
                "column %s is %s in the other files, and cannot also be %s"
                    .formatted(field.path(parent), kind(match), kind(field)))
            .withRemedy("Cast it when writing, or say which type to read");
      }
      StructType inner = field.type().innerStruct();
      StructType matchInner = match.type().innerStruct();
      if (inner != null && matchInner != null) {
        requireSame(field.path(parent), matchInner, inner);
      }
    }
  }

  private static String kind(Field field) {
    return LocalTimes.areZoneless(field) ? "TIMESTAMP_NTZ" : "TIMESTAMP";
  }
}
