package io.tulip.tables.compact;

import io.tulip.core.compact.Bucket;
import io.tulip.core.compact.Swap;
import io.tulip.core.file.Header;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.DirectorySchema;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Access;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Place;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to do in one directory.
 *
 * @param leftOver files that a killed run had merged already
 * @param keepsBucketsApart whether fewer files would be left if their names did not name buckets
 */
record DirectoryPlan(
    Place directory, Set<Place> leftOver, List<Merge> merges, boolean keepsBucketsApart) {

  /** A file to merge. {@code columnList} is null if it has a history. */
  private record Candidate(FileStamp stamp, @Nullable View columnList, Access access) {}

  /** Empty if another run is changing the directory. */
  static Optional<DirectoryPlan> of(Place directory, Compaction.Options options)
      throws IOException {
    List<Place> files = new ArrayList<>();
    for (Place entry : directory.list()) {
      if (Swap.owning(entry.name()).isPresent()) {
        return Optional.empty();
      }
      if (!entry.isHidden() && !entry.isDirectory()) {
        files.add(entry);
      }
    }
    try {
      return Optional.of(of(directory, files, options));
    } catch (FileNotFoundException | NoSuchFileException e) {
      if (Set.copyOf(directory.list()).containsAll(files)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private static DirectoryPlan of(Place directory, List<Place> files, Compaction.Options options)
      throws IOException {
    Set<Place> leftOver = Receipts.leftOverIn(directory, files);
    DirectorySchema schema = new DirectorySchema();
    List<Candidate> candidates = new ArrayList<>();
    for (Place file : files.stream().filter(file -> !leftOver.contains(file)).toList()) {
      FileStamp stamp = file.requireStamp();
      try (TulipFile open = TulipFile.open(file)) {
        View writer = open.header().map(Header::writer).orElse(null);
        if (writer != null) {
          schema.add(file.toString(), writer);
          if (stamp.length() < options.targetBytes() / 2) {
            candidates.add(new Candidate(stamp, writer.isByName() ? writer : null, file.access()));
          }
        }
      }
    }
    Optional<View> newest = schema.history().map(View::of);
    List<Merge> merges = pack(directory, candidates, newest, options);
    var unbucketed = new Compaction.Options(options.targetBytes(), false, options.pause());
    boolean keepsBucketsApart =
        filesSaved(pack(directory, candidates, newest, unbucketed)) > filesSaved(merges);
    return new DirectoryPlan(directory, leftOver, merges, keepsBucketsApart);
  }

  private static List<Merge> pack(
      Place directory, List<Candidate> files, Optional<View> newest, Compaction.Options options) {
    // IDs mean the same in all files with a history, but in those without only if the columns do.
    Map<Merge.Group, List<FileStamp>> groups = new LinkedHashMap<>();
    for (Candidate file : files) {
      var group =
          new Merge.Group(
              file.columnList != null ? file.columnList : newest.orElseThrow(),
              file.access.restriction(),
              options.keepsBuckets() ? Bucket.of(file.stamp.name()) : Bucket.NONE);
      groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(file.stamp);
    }
    List<Merge> merges = new ArrayList<>();
    groups.forEach(
        (group, members) ->
            Bins.fill(members, FileStamp::length, options.targetBytes()).stream()
                .filter(inputs -> inputs.size() > 1)
                .forEach(inputs -> merges.add(new Merge(directory, inputs, group))));
    return merges;
  }

  private static int filesSaved(List<Merge> merges) {
    return merges.stream().mapToInt(merge -> merge.inputs().size() - 1).sum();
  }
}
