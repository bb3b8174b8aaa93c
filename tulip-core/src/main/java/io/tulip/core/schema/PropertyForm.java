package io.tulip.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A history as table properties: one line, in pieces, that SQL and Hadoop pass on unchanged. */
@Internal
public final class PropertyForm {
  public static final String KEY = "tulip.schema";

  // Old metastores hold 4,000 characters a value.
  private static final int PIECE_LENGTH = 3_900;
  private static final Pattern FRAGILE = Pattern.compile("(?:[^ -~]|['\"`\\\\;$%])++");
  private static final Pattern ENCODED = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final HexFormat PERCENT = HexFormat.of().withPrefix("%").withUpperCase();

  private PropertyForm() {}

  /** The key of a piece, counted from 1. */
  public static String key(int piece) {
    return piece == 1 ? KEY : KEY + "." + piece;
  }

  /** The properties that hold a history, in order. */
  public static Map<String, String> write(History history) {
    String line =
        FRAGILE
            .matcher(history.oneLine())
            .replaceAll(run -> PERCENT.formatHex(run.group().getBytes(UTF_8)));
    Map<String, String> pieces = new LinkedHashMap<>();
    for (int start = 0; start < line.length(); ) {
      int end = Math.min(start + PIECE_LENGTH, line.length());
      pieces.put(key(pieces.size() + 1), line.substring(start, end));
      start = end;
    }
    return pieces;
  }

  /** The history in a table's properties, if there is one. */
  public static Optional<History> read(Function<String, @Nullable String> properties) {
    StringBuilder line = new StringBuilder();
    for (int number = 1; ; number++) {
      String piece = properties.apply(key(number));
      boolean last = properties.apply(key(number + 1)) == null;
      if (piece == null) {
        if (last) {
          return Optional.empty();
        }
        throw new TulipException("the history is cut: " + key(2) + " is set, but not " + KEY);
      }
      line.append(piece);
      if (last || piece.stripTrailing().endsWith("}")) {
        try {
          // Pieces after the end are left over from a longer history.
          return Optional.of(History.parse(decode(line)));
        } catch (TulipException e) {
          if (last) {
            String keys = number == 1 ? KEY : KEY + " to " + key(number);
            throw new TulipException("cannot read the history in " + keys + ": " + e.getMessage());
          }
        }
      }
    }
  }

  private static String decode(CharSequence line) {
    return ENCODED
        .matcher(line)
        .replaceAll(
            run -> Matcher.quoteReplacement(new String(PERCENT.parseHex(run.group()), UTF_8)));
  }
}
