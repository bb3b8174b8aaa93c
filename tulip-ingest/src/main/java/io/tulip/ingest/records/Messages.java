package io.tulip.ingest.records;

/** Records that arrive one by one, as from a queue, and not in a file. */
public interface Messages {
  /** Moves to the next. False at the end. */
  boolean next();

  /** An array that holds the message until the next is asked for. */
  byte[] bytes();

  int offset();

  int length();

  /** What takes the place of a file's name, for a bad record. */
  String source();

  /** What takes the place of its line. */
  long position();
}
