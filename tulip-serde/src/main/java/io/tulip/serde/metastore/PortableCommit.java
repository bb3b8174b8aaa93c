package io.tulip.serde.metastore;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.History;
import io.tulip.core.schema.StructType;
import io.tulip.hadoop.HistoryNotes;
import io.tulip.serde.table.HiveVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/**
 * Commits a version through a client of any age. Its metastore may ignore a {@link
 * ConditionalAlter}, so the version is first claimed in the table's directory. Whoever finds a
 * claim that the table lacks completes it, in case its maker has died.
 *
 * @param columns those of a table without a history, in the upper case that the metastore loses
 * @param describe lets the engine update its own properties, given the text of the new history
 */
record PortableCommit(
    PortableMetastore metastore,
    String database,
    String name,
    Supplier<StructType> columns,
    BiConsumer<String, Map<String, String>> describe) {

  void run(UnaryOperator<History> step) throws TException, IOException {
    ConditionalAlter.retry(
        () -> metastore.table(database, name), current -> attempt(current, step));
  }

  private boolean attempt(Table current, UnaryOperator<History> step)
      throws TException, IOException {
    StoredTable stored = new StoredTable(current);
    // Hive 4's client needs a metastore that compares.
    History base = HiveVersion.IS_TESTED ? null : stored.history().orElse(null);
    HistoryNotes notes = new HistoryNotes(stored.location(), metastore.conf());
    Optional<History> unfinished = base == null ? Optional.empty() : notes.claimedAfter(base);
    Table next = current.deepCopy();
    new Alteration(current, next, true, metastore)
        .run(columns, old -> unfinished.orElseGet(() -> step.apply(old)));
    History history = new StoredTable(next).history().orElseThrow();
    if (base == null || history.equals(base)) {
      store(current, next, history);
      return true;
    }
    if (unfinished.isPresent()) {
      store(current, next, history);
      // It is this very statement's, if that was killed and is now run again.
      return history.equals(step.apply(base));
    }
    if (!claim(notes, base, history)) {
      return false;
    }
    try {
      // The claim may have been free only because the table has gone further.
      if (ConditionalAlter.holds(current, metastore.table(database, name))) {
        store(current, next, history);
        return true;
      }
    } catch (TException e) {
      if (releaseUnlessCommitted(notes, base, history)) {
        throw e;
      }
      return true;
    }
    return !releaseUnlessCommitted(notes, base, history);
  }

  private static boolean claim(HistoryNotes notes, History base, History history) {
    try {
      return notes.claimAfter(base, history);
    } catch (TulipException | IOException impossible) {
      // On an object store, or in a directory that is read-only, it is up to the metastore.
      return true;
    }
  }

  private boolean releaseUnlessCommitted(HistoryNotes notes, History base, History history)
      throws TException, IOException {
    boolean isCommitted =
        new StoredTable(metastore.table(database, name))
            .soundHistory()
            .filter(now -> now.version() >= history.version())
            .filter(now -> Divergence.find("the table", now, "the claim", history).isEmpty())
            .isPresent();
    if (!isCommitted) {
      notes.releaseAfter(base);
    }
    return !isCommitted;
  }

  /**
   * The metastore compares types by position, and an old one cannot be asked not to. So the columns
   * from the first that differs are taken away with the history's commit, and then added.
   */
  private void store(Table current, Table next, History history) throws TException {
    describe.accept(history.toString(), next.getParameters());
    List<FieldSchema> old = current.getSd().getCols();
    List<FieldSchema> stored = next.getSd().getCols();
    OptionalInt firstRetyped =
        IntStream.range(0, Math.min(old.size(), stored.size()))
            .filter(i -> !old.get(i).getType().equals(stored.get(i).getType()))
            .findFirst();
    firstRetyped.ifPresent(
        count -> next.getSd().setCols(new ArrayList<>(stored.subList(0, count))));
    metastore.alter(current, next);
    TableDirectory.noteHistory(current, next, metastore.conf());
    if (firstRetyped.isPresent()) {
      completeColumns(history, stored);
    }
  }

  private void completeColumns(History history, List<FieldSchema> stored) throws TException {
    Table now = metastore.table(database, name);
    if (new StoredTable(now).soundHistory().equals(Optional.of(history))
        && !now.getSd().getCols().equals(stored)) {
      Table whole = now.deepCopy();
      whole.getSd().setCols(stored);
      metastore.alter(now, whole);
    }
  }
}
