package io.tulip.ingest.values;

import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one struct that take one key's values. One that is retired has been dropped, and
 * the values that it would take are left out.
 */
public record KeyColumns(String key, Field main, @Nullable Field struct, @Nullable Field text) {
  public boolean isDropped() {
    return main.isRetired();
  }

  /** Whether an object is for the main column, and not for the struct beside it. */
  public boolean mainTakesObjects() {
    return isForObjects(main.type())
        || (main.type().equals(ScalarType.STRING) && main.attribute(Attributes.MIXED) != null);
  }

  static boolean isForObjects(Type type) {
    return type instanceof StructType || type instanceof MapType;
  }
}
