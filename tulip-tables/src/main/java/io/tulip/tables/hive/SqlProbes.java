package io.tulip.tables.hive;

import io.tulip.core.schema.View;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOPredicate;

/**
 * Answers what inference asks of a table's values, in SQL that Hive and Spark both take.
 *
 * @param hasRows runs a query
 */
public record SqlProbes(TableName table, View view, IOPredicate<String> hasRows) {
  /** As {@link CatalogTable#holdsValueAt}. */
  public boolean holdsValueAt(String path, boolean inside) throws IOException {
    return hasRowWhere(path, inside, value -> value + " IS NOT NULL");
  }

  /** As {@link CatalogTable#holdsNumberBeyond}. */
  public boolean holdsNumberBeyond(String path, long magnitude) throws IOException {
    return hasRowWhere(
        path, true, value -> value + " > " + magnitude + " OR " + value + " < " + -magnitude);
  }

  private boolean hasRowWhere(String path, boolean inside, UnaryOperator<String> condition)
      throws IOException {
    for (String query :
        new ValueProbe(Sql.name(table) + " t", "t", 0, inside, condition)
            .queries(path, "", view.columns())) {
      if (hasRows.test(query)) {
        return true;
      }
    }
    return false;
  }
}
