package io.tulip.tables.load;

import io.tulip.core.TulipException;
import io.tulip.ingest.infer.TargetTable;
import io.tulip.tables.catalog.CatalogTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOPredicate;
import org.jspecify.annotations.Nullable;

/** Answers inference for a table, or one yet to be made, and keeps what was agreed. */
final class CatalogTarget implements TargetTable {
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private final @Nullable CatalogTable table;
  private final List<IOPredicate<CatalogTable>> denied = new ArrayList<>();
  private final List<String> leftOut = new ArrayList<>();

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

  /** An attribute alone proves nothing, since SQL and Spark add rows without removing it. */
  @Override
  public boolean vacate(String path) {
    return !holdsValueAt(path, true);
  }

  @Override
  public boolean isAlwaysNull(String path) {
    return !holdsValueAt(path, false);
  }

  @Override
  public boolean fitsDouble(String path) {
    return !ask(path, asked -> asked.holdsNumberBeyond(path, EXACT_IN_DOUBLE));
  }

  private boolean holdsValueAt(String path, boolean inside) {
    return ask(path, asked -> asked.holdsValueAt(path, inside));
  }

  private boolean ask(String path, IOPredicate<CatalogTable> question) {
    try {
      boolean isFound = table != null && question.test(table);
      if (!isFound) {
        denied.add(question);
      }
      return isFound;
    } catch (IOException e) {
      throw new TulipException(
              "cannot find out what values %s has; --keep-schema loads what fits without asking. The engine said: %s"
                  .formatted(path, e.getMessage()),
              e)
          .in("table " + table);
    }
  }

  /** Whether the table still lacks each value that it was said to lack. */
  boolean answersHoldIn(CatalogTable now) throws IOException {
    for (IOPredicate<CatalogTable> question : denied) {
      if (question.test(now)) {
        return false;
      }
    }
    return true;
  }

  List<String> leftOut() {
    return leftOut;
  }
}
