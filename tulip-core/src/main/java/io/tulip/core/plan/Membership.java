package io.tulip.core.plan;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.StructType;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Refuses a file that does not belong to a table, since its IDs would mean something else. */
final class Membership {
  private static final String WAY_OUT =
      ". Move the file out of the table or, if the table was created again over its old files,"
          + " set its TBLPROPERTIES to their history, which `tulip table ddl LOCATION` prints";

  private Membership() {}

  static void requireSameSchema(History table, History file) {
    Optional<String> difference = Divergence.find("the file", file, "the table", table);
    if (difference.isPresent()) {
      throw foreign(difference.get());
    }
  }

  /** A file that was written without a history is matched by name to the table's version 1. */
  static void requireByName(History table, History file) {
    if (Collections.disjoint(table.fields().byKey(1).keySet(), file.fields().byKey(1).keySet())) {
      throw foreign("it was written without a history, and shares no column with the table's v1");
    }
    requireNoLaterName("", table.fields(), file.fields());
  }

  private static void requireNoLaterName(String path, StructType table, StructType file) {
    Map<String, Field> first = table.byKey(1);
    Set<String> everUsed = table.fields().stream().map(Field::key).collect(Collectors.toSet());
    for (Field written : file.fields()) {
      Field match = first.get(written.key());
      if (match == null && everUsed.contains(written.key())) {
        throw new TulipException(
            ("this file was written without a history, so it is matched by name to the table's v1,"
                    + " but its column %s is only in a later version. Read it through a table"
                    + " without a history, and INSERT its rows into this one")
                .formatted(written.path(path)));
      }
      StructType tableInner = match == null ? null : match.type().innerStruct();
      StructType fileInner = written.type().innerStruct();
      if (tableInner != null && fileInner != null) {
        requireNoLaterName(written.path(path), tableInner, fileInner);
      }
    }
  }

  private static TulipException foreign(String difference) {
    return new TulipException("this file is from another schema: " + difference + WAY_OUT);
  }
}
