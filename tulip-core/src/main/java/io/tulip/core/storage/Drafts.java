package io.tulip.core.storage;

import io.tulip.core.Internal;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The drafts in a directory. Nothing tells a live run's from those that killed runs have left. */
@Internal
public final class Drafts {
  private static final String ENDING = "\\.[0-9a-f-]{36}\\.draft";
  private static final Pattern NAME = Pattern.compile("(?s)\\.(.+)" + ENDING);
  private static final Pattern IN_PATH = Pattern.compile("(?<=^|[/ ])\\.([^/]+?)" + ENDING);
  private static final Duration ABANDONED = Duration.ofDays(1);

  private final Map<Place, String> targets = new LinkedHashMap<>();

  public Drafts(Place directory) throws IOException {
    for (Place file : directory.list()) {
      targetOf(file.name()).ifPresent(target -> targets.put(file, target));
    }
  }

  /** The name of the file that this is a draft of, if it is one. */
  public static Optional<String> targetOf(String name) {
    Matcher draft = NAME.matcher(name);
    return draft.matches() ? Optional.of(draft.group(1)) : Optional.empty();
  }

  /** A hidden name that counts as a draft of the file. */
  public static Place newPlaceFor(Place target) {
    return target.sibling("." + target.name() + "." + UUID.randomUUID() + ".draft");
  }

  /** A file system's message, with the names that the user knows in place of their drafts'. */
  public static String withRealNames(String message) {
    return IN_PATH.matcher(message).replaceAll("$1");
  }

  /** Deletes the drafts of files with these names, which stops their runs from publishing them. */
  public void revoke(Predicate<String> names) throws IOException {
    for (Map.Entry<Place, String> draft : targets.entrySet()) {
      if (names.test(draft.getValue())) {
        draft.getKey().delete();
      }
    }
  }

  /** As {@link #revoke}, but only those that nobody has written to for a day. */
  public void deleteAbandoned(Predicate<String> names) throws IOException {
    long limit = System.currentTimeMillis() - ABANDONED.toMillis();
    for (Map.Entry<Place, String> draft : targets.entrySet()) {
      if (names.test(draft.getValue())
          && draft.getKey().stamp().map(FileStamp::modifiedMillis).orElse(limit) < limit) {
        draft.getKey().delete();
      }
    }
  }
}
