package io.tulip.core.row;

import io.tulip.core.CorruptDataException;
import io.tulip.core.TulipException;
import io.tulip.core.vector.NestedVector;

/** Finds a corrupt value while its row can still be skipped, and not when a query asks for it. */
public final class EagerValidation {
  private EagerValidation() {}

  /** Loads every column at every depth. Fails for a value that its own type cannot hold. */
  public static void require(NestedVector vector) {
    for (int i = 0; i < vector.childCount(); i++) {
      try {
        if (vector.child(i) instanceof NestedVector inner) {
          require(inner);
        }
      } catch (CorruptDataException e) {
        throw e;
      } catch (TulipException misfit) {
        // Sound, but not of the table's type: an error for the queries that read this column.
      }
    }
  }
}
