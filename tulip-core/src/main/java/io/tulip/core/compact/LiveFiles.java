package io.tulip.core.compact;

import io.tulip.core.TulipException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Lists files so that they hold each row once, even during a {@link Swap} or after a killed one.
 * Without a swap it costs only a look at each name.
 *
 * @param <F> a listed file
 */
public abstract class LiveFiles<F> {
  private static final int ATTEMPTS = 5;

  /** Lists files, of any number of directories. */
  public interface Listing<F> {
    List<F> list() throws IOException;
  }

  protected abstract String nameOf(F file);

  protected abstract Folder folderOf(F file) throws IOException;

  /** Lists again if a swap has moved on since the listing. */
  public final List<F> list(Listing<F> listing) throws IOException {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Optional<List<F>> live = liveAmong(listing.list());
      if (live.isPresent()) {
        return live.get();
      }
    }
    throw new TulipException("these files are only part of a directory that is being compacted")
        .withRemedy("Read the whole directory, or first run `tulip compact` on it");
  }

  /** Empty if the listing is out of date. */
  private Optional<List<F>> liveAmong(List<F> files) throws IOException {
    if (files.stream().allMatch(file -> Swap.owning(nameOf(file)).isEmpty())) {
      return Optional.of(files);
    }
    Map<String, F> live = new LinkedHashMap<>();
    for (F file : files) {
      live.put(folderOf(file).pathOf(nameOf(file)), file);
    }
    for (F file : files) {
      Swap swap = Swap.owning(nameOf(file)).orElse(null);
      if (swap != null && !dropReplaced(swap, folderOf(file), live.keySet())) {
        return Optional.empty();
      }
    }
    return Optional.of(List.copyOf(live.values()));
  }

  private static boolean dropReplaced(Swap swap, Folder folder, Set<String> paths)
      throws IOException {
    paths.remove(folder.pathOf(swap.manifestName()));
    paths.remove(folder.pathOf(swap.pendingName()));
    if (!swap.isCommitted(folder)) {
      return true;
    }
    Manifest manifest = Manifest.of(swap, folder).orElse(null);
    if (manifest == null || !paths.contains(folder.pathOf(swap.merged()))) {
      return false;
    }
    for (Manifest.Replaced input : manifest.inputs()) {
      String name = input.stamp().name();
      if (paths.contains(folder.pathOf(name))
          && !manifest.isAnotherFile(input, folder.find(name).orElse(input.stamp()), folder)) {
        paths.remove(folder.pathOf(name));
      }
    }
    return true;
  }
}
