package io.tulip.logger.file;

import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.WireBuffer;
import java.time.Instant;

/**
 * The process that wrote a journal. It protects one whose {@link JournalLock} was dropped because
 * the application itself read the file, as a backup of the directory would.
 *
 * @param startMillis tells it from a later process with the same ID; 0 if unknown
 */
record Owner(long pid, long startMillis) {
  private static final Owner CURRENT = of(ProcessHandle.current());

  static Owner current() {
    return CURRENT;
  }

  static Owner read(Cursor in) {
    return new Owner(in.readI64(), in.readI64());
  }

  void write(WireBuffer out) {
    out.writeI64(pid);
    out.writeI64(startMillis);
  }

  boolean isAnotherRunningProcess() {
    return pid != CURRENT.pid
        && startMillis != 0
        && ProcessHandle.of(pid)
            // A dead process is listed until its parent waits for it, but has no command.
            .filter(process -> process.info().commandLine().isPresent())
            .filter(process -> of(process).equals(this))
            .isPresent();
  }

  private static Owner of(ProcessHandle process) {
    return new Owner(
        process.pid(), process.info().startInstant().map(Instant::toEpochMilli).orElse(0L));
  }
}
