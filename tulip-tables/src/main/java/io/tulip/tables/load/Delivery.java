package io.tulip.tables.load;

import io.tulip.core.storage.Place;
import io.tulip.core.text.Amounts;
import io.tulip.hadoop.Locations;
import io.tulip.tables.catalog.CatalogPartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a run has for one partition.
 *
 * @param fresh those of the files that the partition lacked when the run looked
 */
record Delivery(CatalogPartition partition, List<StagedFile> files, List<StagedFile> fresh) {
  static Delivery plan(CatalogPartition partition, List<StagedFile> files) throws IOException {
    Place directory = Locations.place(partition.location());
    return new Delivery(partition, files, new FileDrop(directory).missingAmong(files));
  }

  /** Each step is safe to repeat, and leaves the table right if it is the last. */
  List<String> carryOut() throws IOException {
    if (!fresh.isEmpty()) {
      partition.forgetStatistics();
    }
    Set<StagedFile> added = new FileDrop(Locations.place(partition.location())).add(fresh);
    partition.register();

    List<String> report = new ArrayList<>();
    for (StagedFile file : files) {
      if (!added.contains(file)) {
        report.add(
            "Skipped %s: %s has its rows already (--again adds them once more)"
                .formatted(file.input(), partition));
      }
    }
    if (!added.isEmpty()) {
      long rows = added.stream().mapToLong(StagedFile::rows).sum();
      report.add("Added %s to %s".formatted(Amounts.count(rows, "row"), partition));
    }
    return report;
  }
}
