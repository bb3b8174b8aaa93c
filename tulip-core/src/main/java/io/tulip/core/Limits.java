package io.tulip.core;

/** The stated limits. Input past one of them is refused before anything is allocated for it. */
public final class Limits {
  /** Structs, arrays and maps inside one another, not counting the row itself. */
  public static final int MAX_NESTING = 64;

  /** The highest ID that a history hands out; the next one is reserved for row metadata. */
  public static final int MAX_FIELD_ID = 32_766;

  public static final int MAX_ROW_BYTES = 256 << 20;

  public static final int MAX_HISTORY_BYTES = 16 << 20;

  public static final int MAX_BLOCK_ROWS = 65_536;

  /** Bounds a block's directory, its chunks, and anything in them once inflated. */
  public static final int MAX_BLOCK_BYTES = 512 << 20;

  private Limits() {}
}
