package io.tulip.tables.ledger;

import io.tulip.core.TulipException;
import io.tulip.core.compact.Swap;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Place;
import io.tulip.tables.swap.Receipts;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.function.IOPredicate;

/**
 * One run's files, which wait in their partitions under hidden names for its commit. A list of them
 * is written first, so that those of a run that is killed can be found and deleted.
 */
public final class WaitingFiles implements Closeable {
  private static final Duration ABANDONED = Duration.ofDays(1);
  // A partition may be on another file system than its table.
  private static final Duration CLOCK_SKEW = Duration.ofSeconds(10);

  private final Place list;
  private final Ledger ledger;
  private final Partitions partitions;
  private final Map<Place, Source> sources = new LinkedHashMap<>();
  private boolean mayBeCommitted;

  WaitingFiles(Place lists, Ledger ledger) throws IOException {
    list = lists.child(UUID.randomUUID().toString());
    this.ledger = ledger;
    partitions = ledger.partitions();
    long limit = System.currentTimeMillis() - ABANDONED.toMillis();
    for (Place other : lists.list()) {
      if (!other.isHidden() && other.stamp().map(FileStamp::modifiedMillis).orElse(limit) < limit) {
        Commit abandoned = Commit.read(other);
        other.delete();
        // If it did commit, its files have their real names after this.
        ledger.catchUp();
        for (Commit.Delivery delivery :
            abandoned == null ? List.<Commit.Delivery>of() : abandoned.deliveries()) {
          for (Place file : hiddenFiles(delivery, partitions)) {
            file.delete();
          }
        }
      }
    }
  }

  /** A whole file that is somewhere else. */
  public interface Source {
    void moveTo(Place hidden) throws IOException;
  }

  /** Names some files for a partition. {@link #commit} takes them there. */
  public Commit.Delivery plan(List<String> partition, boolean replaces, List<Source> files)
      throws IOException {
    partitions.requireShortEnough(partition);
    List<String> names =
        files.stream().map(unused -> "ingest-" + UUID.randomUUID() + ".tulip").toList();
    var delivery = new Commit.Delivery(partition, replaces, names);
    List<Place> hidden = hiddenFiles(delivery, partitions);
    for (int i = 0; i < files.size(); i++) {
      sources.put(hidden.get(i), files.get(i));
    }
    return delivery;
  }

  /**
   * Takes the files to their partitions, commits them, and gives them their names.
   *
   * @param isStillDue is asked after each commit of another run, with that one's number
   * @return false, with nothing added, if it has said no
   */
  public boolean commit(Commit commit, IOPredicate<Long> isStillDue) throws IOException {
    if (!commit.logs().isEmpty()) {
      list.sibling(".").requireClaims("record what is loaded");
    }
    Ledger.createIfAbsent(list, commit.text());
    for (Map.Entry<Place, Source> file : sources.entrySet()) {
      file.getValue().moveTo(file.getKey());
    }
    if (list.sibling(".").lacksClaims()) {
      // Its commit could overwrite another's. A plain insert does without, as in any format there.
      if (!isStillDue.test(ledger.catchUp())) {
        return false;
      }
      publish(commit, list.requireStamp().modifiedMillis(), partitions);
      ledger.registrations().add(commit);
      ledger.registrations().requireDone(commit.partitions());
      return true;
    }
    for (boolean isCommitted = false; !isCommitted; ) {
      long last = ledger.catchUp();
      if (!isStillDue.test(last)) {
        return false;
      }
      isCommitted = commitAfter(last, commit);
    }
    try {
      ledger.catchUp();
    } catch (Exception e) {
      // A log or a stream can be run again, since the commit says how much of it is in.
      if (!commit.logs().isEmpty()) {
        throw e;
      }
      throw new IOException(
          "the rows are committed, and the table's next write will make them all visible, so adding them again would double them. This failed: "
              + e,
          e);
    }
    ledger.registrations().requireDone(commit.partitions());
    return true;
  }

  /** Tries once to commit them. False if another run was first. */
  private boolean commitAfter(long last, Commit commit) throws IOException {
    if (!list.exists()) {
      throw new TulipException(
              "the table was emptied during this run, or the run stood still for a day")
          .withRemedy("Run it again");
    }
    // After a failure here the commit may exist, and then needs its files.
    mayBeCommitted = true;
    mayBeCommitted = ledger.commitAfter(last, commit);
    if (mayBeCommitted) {
      list.delete();
    }
    return mayBeCommitted;
  }

  /** Deletes them, unless they are committed. */
  @Override
  public void close() throws IOException {
    if (!mayBeCommitted) {
      for (Place file : sources.keySet()) {
        file.delete();
      }
      list.delete();
    }
  }

  /**
   * Gives a commit's files their real names. One that is gone has had its name already.
   *
   * @param committedMillis when it was made, by the clock of the file system
   */
  static void publish(Commit commit, long committedMillis, Partitions partitions)
      throws IOException {
    for (Commit.Delivery delivery : commit.deliveries()) {
      publish(delivery, committedMillis, partitions);
    }
  }

  private static void publish(Commit.Delivery delivery, long committedMillis, Partitions partitions)
      throws IOException {
    List<Place> hidden = hiddenFiles(delivery, partitions);
    if (countExisting(hidden) > 0) {
      partitions.get(delivery.partition()).forgetStatistics();
    }
    while (delivery.replaces()) {
      List<Place> others = new ArrayList<>();
      for (Place file : partitions.directory(delivery.partition()).list()) {
        // On an object store, one of its own may be there while its hidden twin still is.
        if (!file.isHidden()
            && !delivery.files().contains(file.name())
            && !isLater(file, committedMillis)) {
          others.add(file);
        }
      }
      // Only while none of its own has been renamed is the listing sure to have just older files.
      if (others.isEmpty() || countExisting(hidden) < hidden.size()) {
        break;
      }
      for (Place file : others) {
        file.deleteWhole();
      }
    }
    for (int i = 0; i < hidden.size(); i++) {
      rename(hidden.get(i), delivery.files().get(i));
    }
  }

  /** A run that was killed may be completed long after, when other engines have added rows. */
  private static boolean isLater(Place file, long committedMillis) throws IOException {
    return !Swap.hasMade(file.name())
        && file.stamp().map(FileStamp::modifiedMillis).orElse(0L) - CLOCK_SKEW.toMillis()
            > committedMillis;
  }

  private static void rename(Place file, String name) throws IOException {
    try {
      if (!file.exists()) {
        return;
      }
      if (file.renamesAtomically()) {
        file.renameTo(name);
      } else if (Receipts.namesHeldIn(file.sibling(".")).contains(name)
          || !file.renameIfAbsent(name)) {
        // A run was killed between the copy and the deletion, and the copy may be merged by now.
        file.delete();
      }
    } catch (IOException e) {
      // Another run may be carrying out the same commit.
      if (file.exists()) {
        throw e;
      }
    }
  }

  private static int countExisting(List<Place> files) throws IOException {
    int count = 0;
    for (Place file : files) {
      count += file.exists() ? 1 : 0;
    }
    return count;
  }

  private static List<Place> hiddenFiles(Commit.Delivery delivery, Partitions partitions)
      throws IOException {
    Place directory = partitions.directory(delivery.partition());
    return delivery.files().stream().map(name -> directory.child("." + name + ".waiting")).toList();
  }
}
