package io.tulip.tables.compact;

import io.tulip.core.compact.Bucket;
import io.tulip.core.schema.DirectorySchema;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Parallel;
import io.tulip.core.storage.Place;
import io.tulip.tables.swap.Listing;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What to do in one directory.
 *
 * @param files how many of them have bytes
 * @param keepsBucketsApart whether fewer files would be left if their names did not name buckets.
 *     Never for a table, which knows whether it has any
 * @param lacksSortField whether some of its files have no column for a field to sort by
 */
record DirectoryPlan(
    Listing listing,
    int files,
    List<Merge> merges,
    boolean keepsBucketsApart,
    boolean lacksSortField) {

  /** Empty if another run is changing the directory. */
  static Optional<DirectoryPlan> of(
      Place directory, Compaction.Options options, SortViews views, boolean isTable)
      throws IOException {
    Listing listing = Listing.of(directory).orElse(null);
    if (listing == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(of(listing, options, views, isTable));
    } catch (FileNotFoundException | NoSuchFileException e) {
      if (Set.copyOf(directory.list()).containsAll(listing.files())) {
        throw e;
      }
      return Optional.empty();
    }
  }

  Place directory() {
    return listing.directory();
  }

  /** Whether the new files may come out so much smaller that they can be merged again. */
  boolean needsAnotherPass() {
    return merges.stream().anyMatch(Merge::upgrades) && files - filesSaved(merges) > 1;
  }

  private static DirectoryPlan of(
      Listing listing, Compaction.Options options, SortViews views, boolean isTable)
      throws IOException {
    Place directory = listing.directory();
    DirectorySchema schema = new DirectorySchema();
    List<Candidate> candidates = new ArrayList<>();
    for (Optional<Candidate> file : Parallel.over(listing.files(), Candidate::of)) {
      file.ifPresent(
          candidate -> {
            schema.add(
                directory.child(candidate.stamp().name()).toString(), candidate.header().writer());
            candidates.add(candidate);
          });
    }
    Optional<View> newest = schema.history().map(history -> views.of(directory, View.of(history)));
    List<Merge> merges = pack(candidates, newest, options);
    boolean keepsBucketsApart =
        !isTable
            && options.keepsBuckets()
            && filesSaved(pack(candidates, newest, options.withBuckets(false)))
                > filesSaved(merges);
    boolean lacksSortField =
        Stream.concat(newest.stream(), schema.columnLists().keySet().stream())
            .anyMatch(view -> !options.order().within(view).equals(options.order()));
    return new DirectoryPlan(listing, candidates.size(), merges, keepsBucketsApart, lacksSortField);
  }

  private static List<Merge> pack(
      List<Candidate> files, Optional<View> newest, Compaction.Options options) {
    // IDs mean the same in all files with a history, but in those without only if the columns do.
    Map<Merge.Group, List<Candidate>> groups = new LinkedHashMap<>();
    for (Candidate file : files) {
      View writer = file.header().writer();
      var group =
          new Merge.Group(
              writer.isByName() ? writer : newest.orElseThrow(),
              file.access().restriction(),
              options.keepsBuckets() ? Bucket.of(file.stamp().name()) : Bucket.NONE);
      groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(file);
    }
    List<Merge> merges = new ArrayList<>();
    groups.forEach(
        (group, members) -> merges.addAll(new MergePlanner(group, options).plan(members)));
    return merges;
  }

  private static int filesSaved(List<Merge> merges) {
    return merges.stream().mapToInt(merge -> merge.inputs().size() - 1).sum();
  }
}
