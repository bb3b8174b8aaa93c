package io.tulip.core;

/** The stated limits. Input past one of them is refused before anything is allocated for it. */
public final class Limits {
  /** Structs, arrays and maps inside one another, not counting the row itself. */
  public static final int MAX_NESTING = 64;

  /** The highest ID that a history hands out; the next one is reserved for row metadata. */
  public static final int MAX_FIELD_ID = 32_766;

  public static final int MAX_ROW_BYTES = 256 << 20;

  private Limits() {}
}
