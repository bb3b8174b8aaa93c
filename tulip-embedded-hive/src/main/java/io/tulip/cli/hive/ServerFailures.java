package io.tulip.cli.hive;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The embedded server's latest exceptions, whole. Its driver passes on only a message, which often
 * omits the cause ("Error caching reduce.xml"). The server logs the exception itself, though, and
 * the message, which ends in the query's ID, tells which one it was.
 */
final class ServerFailures {
  private static final int CAPACITY = 16;
  private static final Deque<SQLException> LATEST = new ArrayDeque<>();

  private ServerFailures() {}

  static synchronized void record(SQLException failure) {
    if (LATEST.size() == CAPACITY) {
      LATEST.removeLast();
    }
    LATEST.addFirst(failure);
  }

  /** Finds the server's exception that the driver reported as this one. */
  static synchronized @Nullable SQLException behind(Throwable reported) {
    String message = reported.getMessage();
    return LATEST.stream()
        .filter(failure -> message != null && message.equals(failure.getMessage()))
        .findFirst()
        .orElse(null);
  }
}
