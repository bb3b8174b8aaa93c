package io.tulip.tables.catalog;

import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Place;
import io.tulip.core.table.TulipProperties;
import java.io.IOException;
import java.util.List;

/**
 * A table of Tulip files with all its partitions, as it was when it was looked up. {@code toString}
 * is its name.
 */
public interface WholeTable {
  TulipProperties properties();

  /** The columns that it shows, without the partition columns. */
  View view();

  StructType partitionColumns();

  boolean isBucketed();

  /** Whether engines take the rows of each file to be in an order. */
  boolean isSorted();

  /** Fails if this machine cannot reach it. */
  Place directory() throws IOException;

  /** The values of each, as its name has them. A table without keys has one, with no values. */
  List<List<String>> partitions() throws IOException;

  Part partition(List<String> values) throws IOException;

  /** The same table, for adding files. It must be neither bucketed nor pinned. */
  CatalogTable asTarget() throws IOException;

  Purges purges();

  /** Sets {@link TulipProperties#PURGED}. */
  void notePurges(Purges purges) throws IOException;

  WholeTable lookUpAgain() throws IOException;

  /** A partition. {@code toString} is for messages. */
  interface Part {
    Place directory() throws IOException;

    boolean holdsTulipFiles();

    /** Call before its rows change, or the engine would answer count and max from what it knew. */
    void forgetStatistics() throws IOException;

    /** Tells the engine's planner what it has now. */
    void noteRows(long rows) throws IOException;
  }
}
