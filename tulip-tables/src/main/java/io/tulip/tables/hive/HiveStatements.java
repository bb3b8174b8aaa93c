package io.tulip.tables.hive;

import io.tulip.core.Internal;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.NoSuchElementException;

/**
 * Runs a statement so that its failure has a reason.
 *
 * <p>HiveServer2 marks a statement as failed, then stores the reason, then logs it. A driver that
 * polls in between throws an exception with no message, or one whose cause is not yet on record.
 */
@Internal
public final class HiveStatements {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private HiveStatements() {}

  /** As {@link Statement#execute(String)}. */
  public static boolean execute(Statement statement, String sql) throws SQLException {
    try {
      return statement.execute(sql);
    } catch (SQLException e) {
      throw cameFromPoll(e) ? awaitReason(statement, e) : e;
    }
  }

  /** The compiler's refusals are of a subclass, and the network's failures have a cause. */
  private static boolean cameFromPoll(SQLException failure) {
    return failure.getClass() == SQLException.class && failure.getCause() == null;
  }

  private static SQLException awaitReason(Statement statement, SQLException first) {
    long start = System.nanoTime();
    while (System.nanoTime() - start < PATIENCE.toNanos()) {
      try {
        // Hive's driver polls again for this, and the server waits for the statement's thread.
        statement.getUpdateCount();
        break;
      } catch (NoSuchElementException neverSubmitted) {
        // A wrapper around the driver refused the statement.
        break;
      } catch (SQLException again) {
        if (again.getMessage() != null) {
          return first.getMessage() == null ? again : first;
        }
      }
    }
    return first;
  }
}
