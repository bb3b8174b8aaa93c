package io.tulip.ingest.values;

import java.io.Serializable;
import java.util.Map;

/**
 * What is known about spellings that could be read in two ways.
 *
 * @param settled by the paths of the fields whose own values show what the user has not said
 */
public record Conventions(Dates dates, DecimalMark decimalMark, Map<String, Conventions> settled)
    implements Serializable {
  public static final Conventions UNSTATED = new Conventions(Dates.UNSTATED, DecimalMark.UNSTATED);

  public Conventions(Dates dates, DecimalMark decimalMark) {
    this(dates, decimalMark, Map.of());
  }

  /** Those of one field. */
  public Conventions at(String path) {
    return settled.getOrDefault(path, this);
  }

  /** How to read 01/02/2027. */
  public enum Dates {
    UNSTATED,
    DMY,
    MDY,
    /** No column is inferred to be a date or a timestamp. */
    TEXT
  }

  /** How to read 1,234 in a cell. */
  public enum DecimalMark {
    UNSTATED,
    POINT,
    COMMA,
    /** A cell with a comma is never a number. */
    NONE
  }
}
