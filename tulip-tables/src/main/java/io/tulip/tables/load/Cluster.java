package io.tulip.tables.load;

import io.tulip.core.storage.Place;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.util.List;

/** An engine that holds some messages, and can run a task on each part of them, more than once. */
public interface Cluster {
  /** The results of the parts in their order, each from one attempt. */
  List<IngestTask.Result> run(IngestTask task);

  /** On the file system where a new table would be. */
  Place directoryFor(TableName newTable) throws IOException;

  Place place(String location) throws IOException;
}
