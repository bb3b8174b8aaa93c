package io.tulip.ingest.values;

/** What the user has said about spellings that could be read in two ways. */
public record Conventions(Dates dates, DecimalMark decimalMark) {
  public static final Conventions UNSTATED = new Conventions(Dates.UNSTATED, DecimalMark.UNSTATED);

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
