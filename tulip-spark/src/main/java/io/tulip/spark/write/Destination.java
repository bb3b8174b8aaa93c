package io.tulip.spark.write;

import io.tulip.core.TulipException;
import io.tulip.core.schema.DirectorySchema;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.schema.View;
import io.tulip.hadoop.HistoryNotes;
import io.tulip.hadoop.TulipDirectory;
import io.tulip.spark.source.Options;
import io.tulip.spark.types.NewColumns;
import io.tulip.spark.types.TimestampKinds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructType;

/** The directory that a write by path goes to, and the history or columns that it must keep to. */
public final class Destination {
  private final Options options;
  private final Path root;
  private final HistoryNotes notes;
  private final boolean overwrites;
  private final boolean replacesAll;
  private final DirectorySchema files;
  private List<History> noted;
  private final Optional<History> ofTable;

  /**
   * @param overwrites whether all that is in {@code output} is about to be deleted
   */
  public Destination(Path output, boolean overwrites, Options options, Configuration conf)
      throws IOException {
    options.requireKnown();
    this.options = options;
    this.overwrites = overwrites;
    FileSystem system = output.getFileSystem(conf);
    Path target = system.makeQualified(output);
    root =
        options
            .basePath()
            .map(system::makeQualified)
            .orElseGet(() -> HistoryNotes.rootOf(target, conf));
    notes = new HistoryNotes(root, conf);
    noted = notes.newest();
    ofTable = tableHistory();
    replacesAll = overwrites && root.equals(target);
    if (replacesAll && ofTable.isEmpty() && (options.hasHistory() || options.overwritesSchema())) {
      files = new DirectorySchema();
      noted = List.of();
      return;
    }
    Predicate<Path> doomed = file -> overwrites && file.toString().startsWith(target + "/");
    files =
        replacesAll ? new DirectorySchema() : TulipDirectory.survey(root, doomed.negate(), conf);
    if (overwrites) {
      // Their columns go with them. Their history stays, since a table may read by it.
      TulipDirectory.survey(target, doomed, conf)
          .history()
          .ifPresent(history -> files.add(target.toString(), View.of(history)));
    }
  }

  /** Refuses what {@link #prepare} would, and changes nothing. */
  public void check(StructType schema) {
    var unused = writers(plan(schema), schema);
  }

  /**
   * Settles the write's history. A new version is claimed first, so that its IDs mean one thing.
   */
  public OutputWriterFactory prepare(Job job, StructType schema) {
    try {
      while (true) {
        View view = plan(schema);
        OutputWriterFactory writers = writers(view, schema);
        if (view.isByName()) {
          return writers;
        }
        if (replacesAll || claim(view.history())) {
          if (overwrites) {
            NoteRestorer.arrange(job, root, ofTable.orElse(view.history()), ofTable.isPresent());
          }
          return writers;
        }
        rereadNotes();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private OutputWriterFactory writers(View view, StructType schema) {
    return new TulipOutputWriter.Factory(
        view.isByName() ? options : options.with(view.history()), schema);
  }

  private View plan(StructType schema) {
    if (options.needsHistory()) {
      return requireContinuing(options.table().writableView());
    }
    View own = options.writeView(schema);
    return history()
        .map(history -> View.of(holding(own, history)))
        .orElseGet(() -> requireJoining(own));
  }

  private Optional<History> history() {
    return files.history(noted);
  }

  private View requireContinuing(View given) {
    Optional<String> difference =
        history()
            .flatMap(
                there -> Divergence.find("the option", given.history(), "the directory", there));
    if (difference.isPresent()) {
      throw refusal(
          "%s is not this directory's history: %s".formatted(PropertyForm.KEY, difference.get()),
          "Leave the option out, or write to another directory");
    }
    if (history().isEmpty()) {
      var first = View.at(given.history(), 1).columns();
      for (View list : files.columnLists().keySet()) {
        List<String> hidden = NewColumns.of(first, list.columns()).paths();
        if (!hidden.isEmpty()) {
          throw refusal(
              "files here have no history, and version 1 of %s lacks their column %s"
                  .formatted(PropertyForm.KEY, hidden.get(0)),
              "Give a history that starts from their columns");
        }
      }
    }
    return given;
  }

  /** The history or, under {@code mergeSchema}, its next version. */
  private History holding(View own, History history) {
    TimestampKinds.requireSame(history.columns(), own.columns(), root.toString());
    NewColumns added = NewColumns.of(history.columns(), own.columns());
    if (added.paths().isEmpty()) {
      return history;
    }
    String problem = "the history here has no column " + added.paths().get(0);
    if (ofTable.isPresent()) {
      throw refusal(
          problem + ", and belongs to a table",
          "Add the column with ALTER TABLE or, if that table is gone, remove " + notes);
    }
    if (!options.mergesSchemas()) {
      throw refusal(
          problem,
          "Set the option mergeSchema to add it"
              + (replacesAll ? ", or overwriteSchema to leave the history behind" : ""));
    }
    return Evolution.exact("Cast the column")
        .apply(history, new LoggingSchema(history.name(), added.all(), Map.of()));
  }

  /** Fails unless a reader can still find the columns of all the files. */
  private View requireJoining(View own) {
    Optional<View> there = files.columnList();
    try {
      there.ifPresent(list -> DirectorySchema.union(list.columns(), own.columns()));
      // Readers join the lists in an order of their own.
      DirectorySchema after = new DirectorySchema();
      files.columnLists().forEach((list, file) -> after.add(file, list));
      after.add("the new files", own);
      var unused = after.columnList();
    } catch (TulipException e) {
      throw refusal("cannot add these rows: " + e.problem(), "Cast the column");
    }
    there.ifPresent(
        list -> TimestampKinds.requireSame(list.columns(), own.columns(), root.toString()));
    return own;
  }

  /** False if another writer was first. A table's versions are settled in the metastore. */
  private boolean claim(History history) throws IOException {
    History base = history().orElse(null);
    if (ofTable.isPresent() || (base != null && history.version() <= base.version())) {
      return true;
    }
    try {
      return notes.claimAfter(base, history);
    } catch (TulipException notAtomic) {
      if (options.hasHistory()) {
        // Its author has settled its IDs.
        return true;
      }
      throw refusal(
          "mergeSchema needs a file system on which only one of two writers can create a file",
          "Give the next version of the history in " + PropertyForm.KEY);
    }
  }

  private void rereadNotes() throws IOException {
    Optional<History> before = history();
    noted = notes.newest();
    if (history().equals(before)) {
      throw refusal(
          "the next version is claimed for a history that the files do not have",
          "If no job is writing here, remove " + notes);
    }
  }

  private Optional<History> tableHistory() throws IOException {
    for (History history : noted) {
      if (notes.isOfTable(history)) {
        return Optional.of(history);
      }
    }
    return Optional.empty();
  }

  private TulipException refusal(String problem, String remedy) {
    return new TulipException(problem).withRemedy(remedy).in(root.toString());
  }
}
