package io.tulip.tables.job;

import io.tulip.core.TulipException;
import io.tulip.tables.ledger.Ledger;
import io.tulip.tables.ledger.LoadedLog;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One batch of a stream. The table's {@link Ledger} keeps the stream as a log, whose length is the
 * number of batches that it has.
 *
 * @param stream its ID, which stays the same across restarts
 */
public record StreamBatch(String stream, long number) {
  /** Whether the table has this batch. */
  public boolean isIn(Ledger ledger) throws IOException {
    long committed = log(ledger).map(LoadedLog::length).orElse(0L);
    if (number + 1 < committed) {
      throw new TulipException(
              "the stream is at batch %d, but the table has its batch %d, so its checkpoint has been set back"
                  .formatted(number, committed - 1))
          .withRemedy(
              "Restore the checkpoint, or start a new one from the offsets that the table lacks");
    }
    return number < committed;
  }

  LoadedLog nextState(Ledger ledger) throws IOException {
    long state = log(ledger).map(LoadedLog::state).orElse(0L) + 1;
    return new LoadedLog(key(), 1, state, number + 1, "", "", Map.of());
  }

  private Optional<LoadedLog> log(Ledger ledger) throws IOException {
    return ledger.logsUnder(key()).stream().findFirst();
  }

  private String key() {
    return Ledger.hash(List.of("stream", stream));
  }
}
