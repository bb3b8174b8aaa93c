package io.tulip.core;

/** Bytes that are damaged, or were never a row or a file. Only these may be skipped. */
public final class CorruptDataException extends TulipException {
  private static final long serialVersionUID = 1;

  public CorruptDataException(String message) {
    super(message);
  }

  public CorruptDataException(String message, Throwable cause) {
    super(message, cause);
  }
}
