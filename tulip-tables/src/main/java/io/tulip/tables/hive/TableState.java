package io.tulip.tables.hive;

import io.tulip.core.TulipException;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Place;
import io.tulip.core.table.TulipProperties;
import io.tulip.tables.catalog.Purges;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What Hive says of a Tulip table.
 *
 * @param properties only Tulip's
 */
record TableState(TableName name, Description description, Map<String, String> properties) {

  static TableState load(HiveSession hive, TableName table) throws IOException {
    Description description = Description.of(hive, Sql.name(table));
    if (!description.hasTulipSerDe()) {
      throw new TulipException("it is not stored as Tulip; `tulip table ddl` prints one that is")
          .in("table " + table);
    }
    return new TableState(table, description, properties(hive, table));
  }

  /** Those of one moment, although they take several statements and a commit may come between. */
  private static Map<String, String> properties(HiveSession hive, TableName table)
      throws IOException {
    String show = "SHOW TBLPROPERTIES " + Sql.name(table);
    while (true) {
      List<List<String>> listed = tulipRows(hive.rows(show));
      Map<String, String> properties = new HashMap<>();
      for (List<String> row : listed) {
        // Asked for alone, since in the whole list a value's further lines look like other keys.
        List<List<String>> lines = hive.rows(show + "(" + Sql.string(row.get(0)) + ")");
        StringBuilder value = new StringBuilder(lines.get(0).get(1));
        lines.stream().skip(1).forEach(line -> value.append('\n').append(String.join("\t", line)));
        properties.put(row.get(0), value.toString());
      }
      if (listed.equals(tulipRows(hive.rows(show)))) {
        return properties;
      }
    }
  }

  private static List<List<String>> tulipRows(List<List<String>> properties) {
    return properties.stream().filter(row -> row.get(0).startsWith("tulip.")).toList();
  }

  @Nullable String property(String key) {
    return properties.get(key);
  }

  TulipProperties tulip() {
    return new TulipProperties(key -> key.equals("name") ? name.toString() : property(key));
  }

  Purges purges() {
    return Purges.parse(property(TulipProperties.PURGED));
  }

  Place directory() throws IOException {
    return description.directory(name);
  }

  /** The columns that it shows. */
  View view() {
    return tulip().historyView().orElseGet(() -> View.byName(name.table(), columns()));
  }

  StructType columns() {
    return TableLayout.of(description).columns();
  }

  StructType partitionColumns() {
    return TableLayout.of(description).keys();
  }
}
