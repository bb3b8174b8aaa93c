package io.tulip.core.schema;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One ID of a struct. Its name and type never change: a rename or a retype makes a new field.
 *
 * @param since the first version that has the field
 * @param until the first version that lacks it, or {@link #NEVER}
 * @param from the retired fields whose values it continues, highest ID first
 */
public record Field(
    int id,
    String name,
    Type type,
    int since,
    int until,
    List<Integer> from,
    @Nullable String comment,
    Attributes attributes) {
  public static final int NEVER = Integer.MAX_VALUE;

  public Field {
    from = from.stream().sorted(Comparator.reverseOrder()).toList();
  }

  /** A field that has always been there. */
  public static Field of(int id, String name, Type type) {
    return new Field(id, name, type, 1, NEVER, List.of(), null, Attributes.NONE);
  }

  /** What names are compared by. */
  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  public String key() {
    return key(name);
  }

  /** How messages name this field, given its struct's path, which is empty for the row. */
  public String path(String parent) {
    return parent.isEmpty() ? name : parent + "." + name;
  }

  public boolean isLiveAt(int version) {
    return since <= version && version < until;
  }

  public boolean isRetired() {
    return until != NEVER;
  }

  public Field withName(String name) {
    return new Field(id, name, type, since, until, from, comment, attributes);
  }

  public Field withType(Type type) {
    return new Field(id, name, type, since, until, from, comment, attributes);
  }

  public Field withUntil(int until) {
    return new Field(id, name, type, since, until, from, comment, attributes);
  }

  public Field withComment(@Nullable String comment) {
    return new Field(id, name, type, since, until, from, comment, attributes);
  }

  public Field withAttributes(Attributes attributes) {
    return new Field(id, name, type, since, until, from, comment, attributes);
  }

  public Field withAttribute(String name, String value) {
    return withAttributes(attributes.with(name, value));
  }

  /** Null if it has none of that name. It also finds those that release 0.1.0 kept in comments. */
  public @Nullable String attribute(String name) {
    return CommentFacts.attributesOf(this).values().get(name);
  }

  public Field mapStruct(UnaryOperator<StructType> change) {
    return withType(type.mapStruct(change));
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    text.append(id).append(": ").append(Lexer.spellName(name)).append(' ').append(type);
    if (since > 1) {
      text.append(" since ").append(since);
    }
    if (isRetired()) {
      text.append(" until ").append(until);
    }
    for (int i = 0; i < from.size(); i++) {
      text.append(i == 0 ? " from " : " + ").append(from.get(i));
    }
    text.append(attributes);
    if (comment != null) {
      text.append(" comment ").append(Lexer.spellString(comment));
    }
    return text.toString();
  }
}
