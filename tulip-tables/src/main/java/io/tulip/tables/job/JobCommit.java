package io.tulip.tables.job;

import io.tulip.core.TulipException;
import io.tulip.core.file.TulipWriter;
import io.tulip.core.schema.View;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.ledger.Commit;
import io.tulip.tables.ledger.Ledger;
import io.tulip.tables.ledger.LoadedLog;
import io.tulip.tables.ledger.WaitingFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds all the files of a job to a table in one commit of its {@link Ledger}.
 *
 * @param view what the files were written under
 * @param replaced the partitions whose other files go, even if the job has none for them
 * @param batch null unless the job is a stream's, which must not be added twice
 */
public record JobCommit(
    JobDirectory directory,
    View view,
    List<TaskFile> files,
    Set<List<String>> replaced,
    @Nullable StreamBatch batch) {

  /** False, with nothing added, if the table has the batch already. */
  public boolean addTo(CatalogTable table) throws IOException {
    Map<List<String>, List<WaitingFiles.Source>> sources = new LinkedHashMap<>();
    for (TaskFile file : files) {
      sources
          .computeIfAbsent(file.partition(), unused -> new ArrayList<>())
          .add(directory.place().child(file.name())::moveTo);
    }
    // A file of its own tells a run that repeats this commit which files are older.
    replaced.forEach(
        partition ->
            sources.putIfAbsent(
                partition, List.of(hidden -> new TulipWriter(hidden.create(), view).close())));
    if (sources.isEmpty()) {
      return true;
    }
    table.lookUp(sources.keySet(), replaced);
    Ledger ledger = new Ledger(table);
    try (WaitingFiles waiting = ledger.newWaitingFiles()) {
      List<Commit.Delivery> deliveries = new ArrayList<>();
      for (Map.Entry<List<String>, List<WaitingFiles.Source>> source : sources.entrySet()) {
        deliveries.add(
            waiting.plan(source.getKey(), replaced.contains(source.getKey()), source.getValue()));
      }
      ledger.catchUp();
      List<LoadedLog> logs = batch == null ? List.of() : List.of(batch.nextState(ledger));
      return waiting.commit(
          new Commit(logs, deliveries),
          last -> batch == null || (!batch.isIn(ledger) && isNext(batch, logs, ledger)));
    }
  }

  private static boolean isNext(StreamBatch batch, List<LoadedLog> logs, Ledger ledger)
      throws IOException {
    if (!logs.contains(batch.nextState(ledger))) {
      throw new TulipException("another driver is running this stream from the same checkpoint")
          .withRemedy("Stop it, and start this one again");
    }
    return true;
  }
}
