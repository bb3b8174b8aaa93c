package io.tulip.core.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.Internal;
import io.tulip.core.text.Numeral;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** Makes a field's name from any key or header. The name depends on the key's text alone. */
@Internal
public final class KeyNames {
  private static final int MAX_LENGTH = 100;
  private static final Pattern USABLE = Pattern.compile("[A-Za-z_]\\w{0," + (MAX_LENGTH - 1) + "}");
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");
  private static final Pattern GAPS = Pattern.compile("[^a-z0-9]+");
  private static final Pattern EDGES = Pattern.compile("^_|_$");

  private KeyNames() {}

  public static boolean isMadeFrom(String key, String name) {
    return name.equals(plain(key)) || name.equals(distinct(key));
  }

  /** A name that SQL takes without quotes, unless it is a keyword. */
  public static String plain(String key) {
    if (USABLE.matcher(key).matches()) {
      return key;
    }
    String bare = ACCENTS.matcher(Normalizer.normalize(key, Normalizer.Form.NFKD)).replaceAll("");
    String words = EDGES.matcher(GAPS.matcher(Field.key(bare)).replaceAll("_")).replaceAll("");
    String name = words.isEmpty() ? "c" : Numeral.isDigit(words.charAt(0)) ? "c_" + words : words;
    boolean recognizable =
        !words.isEmpty()
            && name.length() <= MAX_LENGTH
            && bare.codePoints().noneMatch(c -> c > 0x7f && Character.isLetterOrDigit(c));
    return recognizable
        ? name
        : name.substring(0, Math.min(name.length(), MAX_LENGTH / 2)) + suffix(key);
  }

  /** The name for a key whose plain name another key has, or wants too. */
  public static String distinct(String key) {
    return Field.key(plain(key)) + suffix(key);
  }

  private static String suffix(String key) {
    CRC32 checksum = new CRC32();
    checksum.update(key.getBytes(UTF_8));
    return "_" + HexFormat.of().toHexDigits((int) checksum.getValue());
  }
}
