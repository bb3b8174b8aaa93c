package io.tulip.core.file;

import java.lang.ref.Cleaner;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One writer's claim on the memory that all writers in this JVM share for unsealed blocks. When
 * that is used up, the writer that holds the most gives way. It may be idle, so the one that needs
 * the memory seals its block for it, and each writer works only between {@link #lock} and {@link
 * #unlock}.
 */
final class MemoryShare {
  private static final long POOL = Runtime.getRuntime().maxMemory() / 4;
  // How far the pool may be overdrawn while a busy writer has yet to give way.
  private static final long OVERDRAFT = POOL / 8;
  // What a writer may always hold, and the unit in which it claims more.
  private static final int GRANT = 128 << 10;
  private static final AtomicLong CLAIMED_BY_ALL = new AtomicLong();
  private static final Set<MemoryShare> SHARES = Collections.newSetFromMap(new WeakHashMap<>());
  private static final Cleaner CLEANER = Cleaner.create();

  private final Runnable giveWay;
  private final AtomicLong claimed = new AtomicLong();
  // Taken for every row: one atomic step, where a monitor or a ReentrantLock takes two.
  private final AtomicBoolean locked = new AtomicBoolean();
  private volatile boolean askedToGiveWay;
  private @Nullable Thread claimant;

  /** Another writer may run {@code giveWay}, under this share's lock. It must {@link #release}. */
  MemoryShare(Runnable giveWay) {
    this.giveWay = giveWay;
    AtomicLong own = claimed;
    // A killed task may never close its writers.
    CLEANER.register(this, () -> release(own));
    synchronized (SHARES) {
      SHARES.add(this);
    }
  }

  /** Not reentrant. */
  void lock() {
    while (!locked.compareAndSet(false, true)) {
      // Sleeps while another writer is in reclaim.
      synchronized (this) {
        Thread.onSpinWait();
      }
    }
  }

  void unlock() {
    locked.setRelease(false);
  }

  /** Claims what a block of this weight needs; false if this writer is the one to give way. */
  boolean covers(long weight) {
    long missing = weight - GRANT - claimed.getPlain();
    return !askedToGiveWay && (missing <= 0 || claim(missing + GRANT));
  }

  void release() {
    askedToGiveWay = false;
    release(claimed);
  }

  private boolean claim(long bytes) {
    claimant = Thread.currentThread();
    claimed.addAndGet(bytes);
    CLAIMED_BY_ALL.addAndGet(bytes);
    while (CLAIMED_BY_ALL.get() > POOL) {
      MemoryShare largest = largestHolder();
      if (largest == this) {
        return false;
      }
      if (!largest.reclaim()) {
        return CLAIMED_BY_ALL.get() <= POOL + OVERDRAFT;
      }
    }
    return true;
  }

  private MemoryShare largestHolder() {
    MemoryShare largest = this;
    synchronized (SHARES) {
      for (MemoryShare share : SHARES) {
        if (share.claimed.get() > largest.claimed.get()) {
          largest = share;
        }
      }
    }
    return largest;
  }

  /** Returns false if the writer is busy. It then gives way by itself, after its row. */
  private boolean reclaim() {
    askedToGiveWay = true;
    return !locked.get() && giveWayUnlessBusy();
  }

  private synchronized boolean giveWayUnlessBusy() {
    if (!locked.compareAndSet(false, true)) {
      return false;
    }
    try {
      if (claimant == Thread.currentThread()) {
        giveWay.run();
      } else {
        // If this task is killed, its interrupt must not break another task's stream.
        CompletableFuture.runAsync(giveWay, task -> new Thread(task, "tulip-seal").start()).join();
      }
      return true;
    } finally {
      unlock();
    }
  }

  private static void release(AtomicLong claimed) {
    CLAIMED_BY_ALL.addAndGet(-claimed.getAndSet(0));
  }
}
