package io.tulip.core.file;

/** Whether a writer compresses its chunks. Readers need not know: each section says so itself. */
public enum Compression {
  ZSTD,
  /** Only the light encodings. */
  NONE
}
