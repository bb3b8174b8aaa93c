package io.tulip.core.compact;

import io.tulip.core.TulipException;
import io.tulip.core.storage.Parallel;
import io.tulip.core.storage.Place;
import io.tulip.core.storage.ReadablePlace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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

  /** This file, or the files at any depth under this directory that hold each of its rows once. */
  public static List<Place> under(Place place) throws IOException {
    if (!place.exists()) {
      throw new TulipException("no such file or directory").in(place.toString());
    }
    return place.isDirectory() ? among(() -> visibleFiles(place)) : List.of(place);
  }

  public static List<Place> among(Listing<Place> listing) throws IOException {
    return new LiveFiles<Place>() {
      @Override
      protected String nameOf(Place file) {
        return file.name();
      }

      @Override
      protected Place directoryOf(Place file) {
        return file.sibling(".");
      }
    }.list(listing);
  }

  private static List<Place> visibleFiles(Place root) throws IOException {
    Map<Place, List<Place>> entries = new HashMap<>();
    // Level by level, so that the directories of each are listed at once.
    for (List<Place> level = List.of(root); !level.isEmpty(); ) {
      List<List<Place>> listings = Parallel.over(level, Place::list);
      List<Place> below = new ArrayList<>();
      for (int i = 0; i < level.size(); i++) {
        List<Place> visible = listings.get(i).stream().filter(entry -> !entry.isHidden()).toList();
        entries.put(level.get(i), visible);
        for (Place entry : visible) {
          if (entry.isDirectory()) {
            below.add(entry);
          }
        }
      }
      level = below;
    }
    return filesAt(root, entries).toList();
  }

  private static Stream<Place> filesAt(Place place, Map<Place, List<Place>> entries) {
    List<Place> inside = entries.get(place);
    return inside == null
        ? Stream.of(place)
        : inside.stream().flatMap(entry -> filesAt(entry, entries));
  }

  protected abstract String nameOf(F file);

  protected abstract ReadablePlace directoryOf(F file) throws IOException;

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
      live.put(directoryOf(file).child(nameOf(file)).toString(), file);
    }
    for (F file : files) {
      Swap swap = Swap.owning(nameOf(file)).orElse(null);
      if (swap != null && !dropReplaced(swap, directoryOf(file), live.keySet())) {
        return Optional.empty();
      }
    }
    return Optional.of(List.copyOf(live.values()));
  }

  private static boolean dropReplaced(Swap swap, ReadablePlace directory, Set<String> paths)
      throws IOException {
    paths.remove(directory.child(swap.manifestName()).toString());
    paths.remove(directory.child(swap.pendingName()).toString());
    if (!swap.isCommitted(directory)) {
      return true;
    }
    Manifest manifest = Manifest.of(swap, directory).orElse(null);
    if (manifest == null || !paths.contains(directory.child(swap.merged()).toString())) {
      return false;
    }
    for (Manifest.Replaced input : manifest.inputs()) {
      String name = input.stamp().name();
      if (paths.contains(directory.child(name).toString())
          && !manifest.isAnotherFile(
              input, directory.child(name).stamp().orElse(input.stamp()), directory)) {
        paths.remove(directory.child(name).toString());
      }
    }
    return true;
  }
}
