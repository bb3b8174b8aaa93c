package io.tulip.cli.sql;

import org.jspecify.annotations.Nullable;

/** A script is malformed, or one of its statements failed. The message says where and why. */
public final class ScriptException extends Exception {
  ScriptException(String source, int line, String problem, @Nullable Throwable cause) {
    super(source + ":" + line + ": " + problem, cause);
  }
}
