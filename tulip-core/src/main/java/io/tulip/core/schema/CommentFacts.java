package io.tulip.core.schema;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Internal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the facts that release 0.1.0 kept in comments, as the attributes that replace them. */
@Internal
public final class CommentFacts {
  public static final String OVERFLOW_COMMENT = "The keys that have no column of their own";

  private static final String ZONELESS = "timestamp_ntz";
  private static final Map<String, String> MARKS =
      Map.of("[no values yet]", Attributes.GUESSED, "[mixed kinds]", Attributes.MIXED);

  private CommentFacts() {}

  /** The field with the same attributes, none of which depends on its comment any longer. */
  public static Field moved(Field field) {
    return field.withAttributes(attributesOf(field)).withComment(withoutMark(field.comment()));
  }

  /** Its own attributes, and those that its comment stands for. */
  static Attributes attributesOf(Field field) {
    String comment = field.comment();
    if (comment == null) {
      return field.attributes();
    }
    Map<String, String> found = new HashMap<>();
    markOf(comment).ifPresent(mark -> found.put(requireNonNull(MARKS.get(mark)), Attributes.TRUE));
    if (comment.equals(OVERFLOW_COMMENT)) {
      found.put(Attributes.OVERFLOW, Attributes.TRUE);
    }
    if (comment.startsWith(ZONELESS)) {
      found.put(Attributes.ZONE, Attributes.ZONE_NONE);
    }
    String key = withoutMark(comment);
    if (key != null
        && !field.attributes().values().containsKey(Attributes.KEY)
        && KeyNames.isMadeFrom(key, field.name())) {
      found.put(Attributes.LIKELY_KEY, key);
    }
    return new Attributes(found).updatedBy(field.attributes());
  }

  private static @Nullable String withoutMark(@Nullable String comment) {
    Optional<String> mark = comment == null ? Optional.empty() : markOf(comment);
    if (comment == null || mark.isEmpty()) {
      return comment;
    }
    int length = comment.length() - mark.get().length();
    return length == 0 ? null : comment.substring(0, length - 1);
  }

  private static Optional<String> markOf(String comment) {
    return MARKS.keySet().stream().filter(mark -> (" " + comment).endsWith(" " + mark)).findAny();
  }
}
