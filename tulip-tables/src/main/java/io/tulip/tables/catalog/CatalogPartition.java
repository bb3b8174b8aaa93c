package io.tulip.tables.catalog;

import java.io.IOException;

/** A directory of a table's files, and what the catalog must be told of a change in it. */
public interface CatalogPartition {
  String location();

  /** Call before adding a file, or the engine would answer count and max from what it knew. */
  void forgetStatistics() throws IOException;

  /** Does nothing if the catalog has the partition. */
  void register() throws IOException;
}
