package io.tulip.tables.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.HistoryNotes;
import io.tulip.hadoop.SharedDirectories;
import io.tulip.tables.catalog.CatalogTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * What ingestion has loaded into a table, kept in {@code _tulip/ingest} under the table's
 * directory.
 *
 * <p>A run first puts its files into their partitions under hidden names. It then creates the next
 * numbered {@link Commit}, which only one run can do, and from then on its rows count as loaded.
 * Carrying a commit out means renaming its files and filing its logs' new states. Any run can do
 * that, any number of times, and each does so for the last commit before it looks at anything else.
 *
 * <p>Commits and the states of logs are never changed or listed: each is found by its name, so a
 * run takes no longer as the record grows.
 */
public final class Ledger {
  private static final int COMMITS_PER_DIRECTORY = 10_000;
  private static final int HASH_DIGITS = 32;

  private final Place directory;
  private final Place root;
  private final Partitions partitions;
  private final Registrations registrations;

  /** Finds a numbered file. */
  private interface Series {
    Place at(long number);
  }

  public Ledger(CatalogTable table) throws IOException {
    directory = table.directory();
    root = directory.child(HistoryNotes.DIRECTORY).child("ingest");
    partitions = new Partitions(table, root.child("partitions"));
    registrations = new Registrations(partitions, root.child("unlisted"));
  }

  /** A name for a file, from any values. */
  public static String hash(List<String> values) {
    return DigestUtils.sha256Hex(String.join("\0", values)).substring(0, HASH_DIGITS);
  }

  public Partitions partitions() {
    return partitions;
  }

  public Registrations registrations() {
    return registrations;
  }

  /** The newest state of each log that is filed under a key. */
  public List<LoadedLog> logsUnder(String key) throws IOException {
    List<LoadedLog> logs = new ArrayList<>();
    while (true) {
      int slot = logs.size() + 1;
      Series states = state -> logFile(key, slot, state);
      long last = lastOf(states);
      Commit newest = last == 0 ? null : Commit.read(states.at(last));
      if (newest == null) {
        return logs;
      }
      logs.add(newest.logs().get(0));
    }
  }

  /** Carries out the last commit, unless that has been done. Returns its number, or 0. */
  public long catchUp() throws IOException {
    long last = lastOf(this::commitFile);
    Place done = commitFile(last).sibling(last + ".done");
    Commit commit = last == 0 || done.exists() ? null : Commit.read(commitFile(last));
    if (commit != null) {
      WaitingFiles.publish(commit, commitFile(last).requireStamp().modifiedMillis(), partitions);
      registrations.add(commit);
      for (LoadedLog log : commit.logs()) {
        createIfAbsent(
            logFile(log.key(), log.slot(), log.state()),
            new Commit(List.of(log), List.of()).text());
        share("logs", log.key().substring(0, 2));
      }
      createIfAbsent(done, "");
      share("commits", Long.toString(last / COMMITS_PER_DIRECTORY));
      share("runs");
      share("partitions");
      share("unlisted");
    }
    registrations.retry();
    return last;
  }

  /**
   * False if another run has made the commit after that one. Otherwise {@link #catchUp} is next.
   */
  public boolean commitAfter(long last, Commit commit) throws IOException {
    return createIfAbsent(commitFile(last + 1), commit.text());
  }

  /** For the files of one run. Also deletes those of runs that died long ago without a commit. */
  public WaitingFiles newWaitingFiles() throws IOException {
    return new WaitingFiles(root.child("runs"), this);
  }

  static boolean createIfAbsent(Place file, String text) throws IOException {
    return Draft.createIfAbsent(file, text.getBytes(UTF_8));
  }

  private void share(String... names) {
    SharedDirectories.openUp(
        directory,
        Stream.concat(Stream.of(HistoryNotes.DIRECTORY, root.name()), Stream.of(names))
            .toArray(String[]::new));
  }

  private Place commitFile(long number) {
    return root.child("commits")
        .child(Long.toString(number / COMMITS_PER_DIRECTORY))
        .child(Long.toString(number));
  }

  /** A stream has a state for each batch, and HDFS limits the entries of a directory. */
  private Place logFile(String key, int slot, long state) {
    Place logs = root.child("logs").child(key.substring(0, 2));
    long round = state / COMMITS_PER_DIRECTORY;
    return (round == 0 ? logs : logs.child(Long.toString(round)))
        .child(key + "." + slot + "." + state);
  }

  /** The files are numbered from 1 without a gap, so doubling and halving finds the last. */
  private static long lastOf(Series files) throws IOException {
    long present = 0;
    long absent = 1;
    for (; files.at(absent).exists(); absent *= 2) {
      present = absent;
    }
    while (absent - present > 1) {
      long middle = (present + absent) / 2;
      if (files.at(middle).exists()) {
        present = middle;
      } else {
        absent = middle;
      }
    }
    return present;
  }
}
