package io.tulip.ingest.work;

import java.io.IOException;

/** A consumer that may write. */
public interface Receiver<T> {
  void accept(T value) throws IOException;
}
