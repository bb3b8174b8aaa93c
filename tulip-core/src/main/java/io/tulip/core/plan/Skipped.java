package io.tulip.core.plan;

import io.tulip.core.CorruptDataException;

/** Hears of what a reader passes over, so that an engine can count and log it. */
public interface Skipped {
  /** Values under an ID that no history at hand knows. The path is empty for the row itself. */
  void unknownId(String structPath, int id, long values);

  /** Rows lost to damage, by a reader that was told to go on. */
  void corrupt(CorruptDataException cause, long rows);
}
