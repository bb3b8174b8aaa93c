package io.tulip.tables.load;

import static java.util.Objects.requireNonNull;

import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Drafts;
import io.tulip.core.storage.Place;
import io.tulip.tables.compact.Receipts;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;

/**
 * Puts each staged file into a directory once, whatever other ingests and compactions do.
 *
 * <p>A run writes its draft, then checks that the directory lacks the rows, then publishes if the
 * name is free. Another run may publish after that check, but a compaction frees the name again
 * only after it has revoked the file's drafts.
 */
record FileDrop(Place directory) {
  List<StagedFile> missingAmong(List<StagedFile> files) throws IOException {
    NavigableSet<String> names = Receipts.namesHeldIn(directory);
    return files.stream().filter(file -> !file.isAmong(names)).toList();
  }

  /** Returns those that this run added. Other runs have added the rest. */
  Set<StagedFile> add(List<StagedFile> files) throws IOException {
    Set<StagedFile> added = new HashSet<>();
    for (List<StagedFile> left = files; !left.isEmpty(); ) {
      try {
        publish(left, added);
        left = List.of();
      } catch (IOException e) {
        // A draft is revoked only once its rows are there, so no other failure is tried again.
        long unpublished = left.stream().filter(file -> !added.contains(file)).count();
        left = missingAmong(left);
        if (left.size() >= unpublished) {
          throw e;
        }
      }
    }
    Set<String> names = files.stream().map(StagedFile::name).collect(Collectors.toSet());
    new Drafts(directory).revoke(names::contains);
    for (StagedFile file : files) {
      Files.delete(file.path());
    }
    return added;
  }

  private void publish(List<StagedFile> files, Set<StagedFile> added) throws IOException {
    Map<StagedFile, Draft> drafts = new HashMap<>();
    try (Closeable unused = () -> IOUtils.close(drafts.values().toArray(Closeable[]::new))) {
      for (StagedFile file : files) {
        Draft draft = Draft.leavingOthers(directory.child(file.name()));
        drafts.put(file, draft);
        Files.copy(file.path(), draft.out());
        draft.complete();
      }
      for (StagedFile file : missingAmong(files)) {
        if (requireNonNull(drafts.get(file)).publishIfAbsent()) {
          added.add(file);
        }
      }
    }
  }
}
