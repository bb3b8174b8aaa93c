package io.tulip.cli;

import io.tulip.core.TulipException;
import java.util.function.Supplier;

/** A fault in the arguments that picocli cannot see. It is reported like those that it can. */
final class WrongCall extends RuntimeException {
  private static final long serialVersionUID = 1;

  WrongCall(String complaint) {
    super(complaint);
  }

  static void require(boolean condition, String complaint) {
    if (!condition) {
      throw new WrongCall(complaint);
    }
  }

  /** Blames the arguments for whatever the parser refuses. */
  static <T> T parsing(Supplier<T> parser) {
    try {
      return parser.get();
    } catch (TulipException e) {
      throw new WrongCall(e.getMessage());
    }
  }

  /** As above, for a parser whose messages do not name the option. */
  static <T> T parsing(String option, Supplier<T> parser) {
    try {
      return parser.get();
    } catch (TulipException e) {
      throw new WrongCall(option + ": " + e.getMessage());
    }
  }
}
