package io.tulip.core.file;

import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicLong;

/** One writer's claim on the memory that all writers in this JVM share for unsealed blocks. */
final class MemoryShare {
  private static final long POOL = Runtime.getRuntime().maxMemory() / 4;
  // What a writer may always hold, and the unit in which it claims more.
  private static final int GRANT = 128 << 10;
  private static final AtomicLong CLAIMED_BY_ALL = new AtomicLong();
  private static final Cleaner CLEANER = Cleaner.create();

  private final AtomicLong claimed = new AtomicLong();

  MemoryShare() {
    AtomicLong own = claimed;
    // A killed task may never close its writers.
    CLEANER.register(this, () -> release(own));
  }

  /** Claims what a block of this weight needs; false if the pool does not have it. */
  boolean covers(long weight) {
    long missing = weight - GRANT - claimed.getPlain();
    if (missing <= 0) {
      return true;
    }
    claimed.addAndGet(missing + GRANT);
    return CLAIMED_BY_ALL.addAndGet(missing + GRANT) <= POOL;
  }

  void release() {
    release(claimed);
  }

  private static void release(AtomicLong claimed) {
    CLAIMED_BY_ALL.addAndGet(-claimed.getAndSet(0));
  }
}
