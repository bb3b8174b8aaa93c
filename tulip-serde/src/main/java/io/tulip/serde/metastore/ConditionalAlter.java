package io.tulip.serde.metastore;

import io.tulip.core.schema.PropertyForm;
import java.util.Objects;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;
import org.apache.thrift.TException;

/** Has the metastore take an ALTER only if the table is as it was read. Hive 2.3.10 and 4 can. */
final class ConditionalAlter {
  // What every metastore's database can compare.
  private static final int MAX_COMPARED = 4_000;

  private ConditionalAlter() {}

  /** Reads a table as it is now. */
  interface Lookup {
    Table table() throws TException;
  }

  /** One try at an ALTER. */
  interface Attempt<E extends Exception> {
    /** Returns false if it must be made again. */
    boolean over(Table current) throws TException, E;
  }

  /**
   * Makes an ALTER again for as long as it fails because another was first. Each round that is lost
   * is another statement's gain, so they all come to an end.
   */
  static <E extends Exception> void retry(Lookup lookup, Attempt<E> attempt) throws TException, E {
    while (true) {
      Table current = lookup.table();
      try {
        if (attempt.over(current)) {
          return;
        }
      } catch (Exception e) {
        if (holds(current, lookup.table())) {
          throw e;
        }
      }
    }
  }

  /** Whether an ALTER that was made from one state of a table would be taken in another. */
  static boolean holds(Table read, Table now) {
    String key = comparedKey(read);
    return Objects.equals(now.getParameters().get(key), read.getParameters().get(key));
  }

  static void expect(Table current, Table next, EnvironmentContext context) {
    String key = comparedKey(current);
    String expected = current.getParameters().get(key);
    if (expected == null || current.isTemporary()) {
      return;
    }
    if (key.equals(hive_metastoreConstants.DDL_TIME)) {
      long later = Math.max(System.currentTimeMillis() / 1000, Long.parseLong(expected) + 1);
      next.putToParameters(key, Long.toString(later));
    }
    if (next.getParameters().containsKey(key)) {
      context.putToProperties(hive_metastoreConstants.EXPECTED_PARAMETER_KEY, key);
      context.putToProperties(hive_metastoreConstants.EXPECTED_PARAMETER_VALUE, expected);
    }
  }

  /** The history's first piece has its version. Failing that, the time of the last DDL will do. */
  private static String comparedKey(Table table) {
    String piece = table.getParameters().get(PropertyForm.KEY);
    return piece != null && piece.length() < MAX_COMPARED
        ? PropertyForm.KEY
        : hive_metastoreConstants.DDL_TIME;
  }
}
