package io.tulip.tables.catalog;

import io.tulip.core.schema.View;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Where an engine keeps its tables. */
public interface Catalog {
  /** Empty if there is no such table. Fails if there is one that cannot take Tulip files. */
  Optional<CatalogTable> find(TableName name) throws IOException;

  /** Fails if the table exists. The partition columns are strings. */
  CatalogTable create(TableName name, View view, List<String> partitionKeys) throws IOException;
}
