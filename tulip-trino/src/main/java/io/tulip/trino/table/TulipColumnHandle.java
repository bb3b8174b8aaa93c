package io.tulip.trino.table;

import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.tulip.core.schema.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * A column of the files, or a field inside its structs. Partition keys and hidden columns, such as
 * {@code $path}, keep the Hive connector's handles.
 */
public record TulipColumnHandle(List<String> path, Type type) implements ColumnHandle {
  public static TulipColumnHandle of(Field column) {
    return new TulipColumnHandle(List.of(column.key()), TrinoTypes.of(column));
  }

  /** The field at these positions in this struct, and in those inside it. */
  public TulipColumnHandle inner(List<Integer> positions) {
    List<String> names = new ArrayList<>(path);
    Type inner = type;
    for (int position : positions) {
      RowType.Field field = ((RowType) inner).getFields().get(position);
      names.add(field.getName().orElseThrow());
      inner = field.getType();
    }
    return new TulipColumnHandle(List.copyOf(names), inner);
  }

  @Override
  public String toString() {
    return String.join(".", path);
  }
}
