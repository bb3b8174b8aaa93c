package io.tulip.core.plan;

import io.tulip.core.schema.Field;
import org.jspecify.annotations.Nullable;

/**
 * One field on the way from a reader's field to one that was written, with the step that led here.
 *
 * @param nameMatch set if the field was found by name, and not by a link
 */
record LinkStep(Field field, @Nullable LinkStep previous, @Nullable NameMatch nameMatch) {
  static final String BY_NAME_REMEDY =
      "the file is matched by name, so change the column to a type that holds the value";
  static final String NEWER_REMEDY =
      "it was written under a newer version of the schema, so update the table";

  /** Whether a link leads from this field's newer data back to the previous field. */
  boolean isNewer() {
    return nameMatch == null && previous != null && field.id() > previous.field.id();
  }

  /** What to do about a value of this field that does not fit the previous one. */
  @Nullable String remedy() {
    return nameMatch != null ? nameMatch.remedy() : isNewer() ? NEWER_REMEDY : null;
  }
}
