package io.tulip.cli.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Mends the text that Hive sends for an array, a map or a struct, which is only nearly JSON. */
final class NestedValues {
  private static final JsonFactory JSON = new JsonFactory();

  /** A string, matched only to pass over it; or else a bare key or a number that JSON lacks. */
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|([-+.\\w]++(?=:)|NaN|-?Infinity)");

  private NestedValues() {}

  /** Returns null if the text is past mending, as when Hive has pasted in a binary value. */
  static @Nullable String toJson(String text) {
    String mended =
        TOKEN.matcher(text).replaceAll(token -> token.group(1) == null ? "$0" : "\"$1\"");
    return isOneJsonValue(mended) ? mended : null;
  }

  private static boolean isOneJsonValue(String text) {
    // JSON allows whitespace between tokens, but only pasted bytes put control characters there.
    if (text.chars().anyMatch(c -> c < ' ')) {
      return false;
    }
    try (JsonParser parser = JSON.createParser(text)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (IOException notJson) {
      return false;
    }
  }
}
