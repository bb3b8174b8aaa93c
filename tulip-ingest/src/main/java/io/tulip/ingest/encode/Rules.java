package io.tulip.ingest.encode;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.ingest.values.Conventions;

/**
 * How the values of one field are encoded.
 *
 * @param cells whether numbers and booleans come as strings, as people write them
 * @param field as its history has it, with the retired fields inside it
 * @param isStrict whether other kinds of values have a better place, and so are not converted
 */
public record Rules(
    Conventions conventions, boolean cells, Tally tally, Field field, boolean isStrict) {
  /** For the row itself. */
  public static Rules of(History history, Conventions conventions, boolean cells, Tally tally) {
    return new Rules(conventions, cells, tally, Field.of(0, "", history.fields()), false);
  }

  Rules inside(Field inner, boolean isStrict) {
    return new Rules(conventions, cells, tally, inner, isStrict);
  }

  /** A map's keys are always text, whatever they mean. */
  Rules forKeys() {
    return new Rules(conventions, false, tally, field, false);
  }
}
