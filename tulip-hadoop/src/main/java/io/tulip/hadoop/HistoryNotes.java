package io.tulip.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.TulipException;
import io.tulip.core.repository.Store;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Place;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The versions that a directory notes in {@code _tulip}, which no file may have yet. A table notes
 * its history there for those who know only the path. In a directory of no table, a writer claims a
 * version there before it uses the IDs.
 */
public final class HistoryNotes {
  public static final String DIRECTORY = "_tulip";
  private static final String OF_TABLE = "table";
  private static final String CLAIMED = "claim";
  private static final Pattern NAME =
      Pattern.compile("([0-9a-f]{8}|none)\\.v([0-9]{1,9})\\.(" + OF_TABLE + "|" + CLAIMED + ")");

  // Whatever its lineage, so that two schemas cannot both start in one directory.
  private static final Note FIRST_CLAIM = new Note("none", 0, CLAIMED);
  private static final Comparator<Note> BY_VERSION =
      Comparator.comparingInt(Note::version).thenComparing(Note::isOfTable);

  private final Path root;
  private final Place directory;
  private final Place notes;
  private final Store store;

  private record Note(String lineage, int version, String kind) {
    static Note of(History history, String kind) {
      String lineage =
          history.lineage().isPresent() ? "%08x".formatted(history.lineage().getAsInt()) : "none";
      return new Note(lineage, history.version(), kind);
    }

    boolean isOfTable() {
      return kind.equals(OF_TABLE);
    }

    String name() {
      return lineage + ".v" + version + "." + kind;
    }
  }

  /** The notes of a table's own directory. */
  public HistoryNotes(Path root, Configuration conf) throws IOException {
    this.root = root;
    directory = HadoopPlace.of(root, conf);
    notes = directory.child(DIRECTORY);
    store = Store.at(directory);
  }

  /** The directory, or the one above all the partitions that it is in. */
  public static Path abovePartitions(Path directory) {
    return directory.getName().contains("=") ? abovePartitions(directory.getParent()) : directory;
  }

  /** The directory of the table that this one is in, or else {@link #abovePartitions}. */
  public static Path rootOf(Path directory, Configuration conf) {
    try {
      for (Path above = directory; above != null; above = above.getParent()) {
        if (new HistoryNotes(above, conf).list().stream().anyMatch(Note::isOfTable)) {
          return above;
        }
        if (!TulipDirectory.isVisible(above)) {
          break;
        }
      }
    } catch (IOException forbidden) {
      // Users may often list only their own part of a bucket.
    }
    return abovePartitions(directory);
  }

  /** The highest version of each schema. */
  public List<History> newest() throws IOException {
    Map<String, Note> byLineage = new HashMap<>();
    for (Note note : list()) {
      byLineage.merge(note.lineage, note, BinaryOperator.maxBy(BY_VERSION));
    }
    List<History> histories = new ArrayList<>();
    for (Note note : byLineage.values()) {
      try {
        histories.add(History.parse(new String(store.read(DIRECTORY, note.name()), UTF_8)));
      } catch (FileNotFoundException replaced) {
        if (list().contains(note)) {
          throw replaced;
        }
        return newest();
      } catch (TulipException e) {
        throw e.withRemedy("Delete this file").in(notes.child(note.name()).toString());
      }
    }
    return histories;
  }

  /** Those of {@link #newest} that a table has committed. */
  public List<History> ofTable() throws IOException {
    List<History> committed = new ArrayList<>();
    for (History history : newest()) {
      if (isOfTable(history)) {
        committed.add(history);
      }
    }
    return committed;
  }

  /** Whether a table makes the versions of this history, so that nobody else may. */
  public boolean isOfTable(History history) throws IOException {
    String lineage = Note.of(history, OF_TABLE).lineage;
    return list().stream().anyMatch(note -> note.isOfTable() && note.lineage.equals(lineage));
  }

  /** Refuses files that the noted histories would misread, or that would fork a table's. */
  public void requireFollowedBy(View written) throws IOException {
    for (History noted : newest()) {
      // Files without a history are matched to version 1, where a name may mean another field.
      if (written.isByName() && noted.version() > 1) {
        throw new TulipException("this directory has a history, which the new files would lack")
            .withRemedy("Write through a table that has it: `tulip table ddl LOCATION` prints one")
            .in(root.toString());
      }
      Optional<String> difference =
          written.isByName() || !isOfTable(noted)
              ? Optional.empty()
              : Divergence.find("the new file", written.history(), "the table", noted);
      if (difference.isPresent()) {
        throw new TulipException(
                "this directory is a table's, of another schema: " + difference.get())
            .withRemedy("Add the rows with `tulip ingest`, or write to another directory")
            .in(root.toString());
      }
    }
  }

  /** False if another writer has claimed this version. Of those who race, exactly one gets it. */
  public boolean claim(History history) throws IOException {
    return store.create(DIRECTORY, Note.of(history, CLAIMED).name(), text(history));
  }

  /**
   * As {@link #claim}, for a history that may be several versions ahead. Of those who start from
   * the same one, exactly one succeeds.
   *
   * @param base the history that the directory has, if any
   */
  public boolean claimAfter(@Nullable History base, History history) throws IOException {
    return store.create(DIRECTORY, claimFollowing(base).name(), text(history));
  }

  /** What {@link #claimAfter} has given the next version to, if anything. */
  public Optional<History> claimedAfter(History base) throws IOException {
    return notes.child(claimFollowing(base).name()).readText().map(History::parse);
  }

  /** Takes back a claim whose version nothing has used. */
  public void releaseAfter(History base) throws IOException {
    notes.child(claimFollowing(base).name()).delete();
  }

  /** Notes the history that a table has committed, in place of older ones and of other schemas. */
  public void noteTable(History history) throws IOException {
    Note note = Note.of(history, OF_TABLE);
    List<Note> earlier = list();
    if (!earlier.contains(note)) {
      // The metastore has settled who has this version, so any file system's rename will do.
      var unused = Draft.createIfAbsent(notes.child(note.name()), text(history));
    }
    SharedDirectories.openUp(directory, DIRECTORY);
    for (Note old : earlier) {
      if (!old.lineage.equals(note.lineage) || old.version < note.version) {
        notes.child(old.name()).delete();
      }
    }
  }

  /** For a directory without files, whose notes speak of nothing. */
  public void clear() throws IOException {
    for (Note note : list()) {
      notes.child(note.name()).delete();
    }
  }

  /** Where the notes are, for messages. */
  @Override
  public String toString() {
    return notes.toString();
  }

  private static Note claimFollowing(@Nullable History base) {
    return base == null
        ? FIRST_CLAIM
        : new Note(Note.of(base, CLAIMED).lineage, base.version() + 1, CLAIMED);
  }

  private List<Note> list() throws IOException {
    List<Note> found = new ArrayList<>();
    for (String name : names()) {
      Matcher parts = NAME.matcher(name);
      if (parts.matches()) {
        found.add(new Note(parts.group(1), Integer.parseInt(parts.group(2)), parts.group(3)));
      }
    }
    return found;
  }

  private List<String> names() throws IOException {
    try {
      return store.list(DIRECTORY);
    } catch (IOException e) {
      // HDFS refuses to look under a file, such as an output that is about to be replaced.
      if (directory.isRegularFile()) {
        return List.of();
      }
      throw e;
    }
  }

  private static byte[] text(History history) {
    return (history + "\n").getBytes(UTF_8);
  }
}
