package io.tulip.tables.load;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.infer.TargetTable;
import io.tulip.tables.catalog.CatalogTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers inference for a table, or one yet to be made, and keeps what was agreed. */
final class CatalogTarget implements TargetTable {
  private final @Nullable CatalogTable table;
  private final List<String> leftOut = new ArrayList<>();
  private final Set<String> vacated = new HashSet<>();

  CatalogTarget(@Nullable CatalogTable table) {
    this.table = table;
  }

  @Override
  public boolean evolves() {
    return table == null || (table.repository() == null && !table.view().isByName());
  }

  @Override
  public void leaveOut(String path) {
    leftOut.add(path);
  }

  /** A mark alone proves nothing, since SQL and Spark add rows without removing it. */
  @Override
  public boolean vacate(String path) {
    return !holdsValueAt(path, true) && vacated.add(path);
  }

  @Override
  public boolean isAlwaysNull(String path) {
    return !holdsValueAt(path, false);
  }

  private boolean holdsValueAt(String path, boolean inside) {
    try {
      return table != null && table.holdsValueAt(path, inside);
    } catch (IOException e) {
      throw new TulipException(
              "cannot find out whether %s is still without values; --keep-schema loads what fits without asking. The engine said: %s"
                  .formatted(path, e.getMessage()),
              e)
          .in("table " + table);
    }
  }

  List<String> leftOut() {
    return leftOut;
  }

  /** The wanted fields, but with those that were vacated as they are at present. */
  StructType withoutFreeRetypes(String path, StructType wanted, StructType present) {
    List<Field> fields = new ArrayList<>(wanted.fields());
    for (Field old : present.fields()) {
      String inner = old.path(path);
      StructType struct = old.type().innerStruct();
      if (struct != null || vacated.contains(inner)) {
        fields.replaceAll(
            field ->
                !field.key().equals(old.key())
                    ? field
                    : struct == null
                        ? old
                        : field.mapStruct(now -> withoutFreeRetypes(inner, now, struct)));
      }
    }
    return new StructType(fields);
  }
}
