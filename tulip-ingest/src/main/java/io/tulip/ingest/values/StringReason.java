package io.tulip.ingest.values;

import io.tulip.core.schema.Field;
import org.jspecify.annotations.Nullable;

/**
 * Why a field is, or holds, a string. It ends the field's comment, where tomorrow's run finds it.
 */
public enum StringReason {
  NONE(""),
  /** Nothing but nulls and empty arrays has been seen, so the type is a guess. */
  GUESSED("[no values yet]"),
  /** It holds objects or arrays as their JSON, and so takes more of them. */
  MIXED("[mixed kinds]");

  private final String text;

  StringReason(String text) {
    this.text = text;
  }

  public static StringReason of(Field field) {
    String comment = " " + field.comment();
    return comment.endsWith(" " + GUESSED.text)
        ? GUESSED
        : comment.endsWith(" " + MIXED.text) ? MIXED : NONE;
  }

  /** The field with this mark in place of any other. */
  public Field putOn(Field field) {
    String comment = commentOf(field);
    return field.withComment(
        this == NONE ? comment : comment == null ? text : comment + " " + text);
  }

  /** Without its mark. */
  static @Nullable String commentOf(Field field) {
    String comment = field.comment();
    StringReason mark = of(field);
    if (comment == null || mark == NONE) {
      return comment;
    }
    return comment.equals(mark.text)
        ? null
        : comment.substring(0, comment.length() - mark.text.length() - 1);
  }
}
