package io.tulip.core.testing;

import java.util.Random;

/** For tests that draw their own random values. */
public final class Seeds {
  private Seeds() {}

  /** The same values in every run, unless {@code -Dtulip.seed} asks for others. */
  public static Random random() {
    return new Random(Long.getLong("tulip.seed", 1));
  }
}
