package io.tulip.ingest.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.text.Numeral;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Which field of a struct takes which key or header. A key that is not a usable name gets one that
 * is made from its text alone, and the field's comment keeps the key, so the schema itself records
 * the pairing from one day to the next.
 */
public final class ColumnNames {
  /** The map that takes a struct's keys when they are too many to be fields. */
  public static final Field OVERFLOW =
      Field.of(0, "other_fields", new MapType(ScalarType.STRING, ScalarType.STRING, true))
          .withComment("The keys that have no column of their own");

  private static final int MAX_LENGTH = 100;
  private static final Pattern USABLE = Pattern.compile("[A-Za-z_]\\w{0," + (MAX_LENGTH - 1) + "}");
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");
  private static final Pattern GAPS = Pattern.compile("[^a-z0-9]+");
  private static final Pattern EDGES = Pattern.compile("^_|_$");
  private static final Pattern SPACING = Pattern.compile("[\\h\\s_]+");

  private final Map<String, Field> byOrigin = new HashMap<>();
  private final Map<String, Field> byName = new HashMap<>();
  // By their keys' likeness, since no other key gives their names.
  private final Map<String, List<Field>> withChecksums = new HashMap<>();
  private @Nullable Field overflow;

  public ColumnNames(StructType struct) {
    for (Field field : struct.fields()) {
      String origin = origin(field);
      byOrigin.put(origin, field);
      byName.put(field.key(), field);
      if (!field.name().equals(plain(origin))) {
        withChecksums.computeIfAbsent(likeness(origin), unused -> new ArrayList<>()).add(field);
      }
      if (field.type().equals(OVERFLOW.type())
          && Objects.equals(field.comment(), OVERFLOW.comment())) {
        overflow = field;
      }
    }
  }

  /** The field that was made for this very key. */
  public @Nullable Field exact(String key) {
    return byOrigin.get(key);
  }

  /** The field whose name or key differs from this one only in case and spacing. */
  public @Nullable Field similar(String key) {
    Field field = byName.get(Field.key(plain(key)));
    if (field != null && (isAlike(key, field.name()) || isAlike(key, origin(field)))) {
      return field;
    }
    List<Field> alike = withChecksums.getOrDefault(likeness(key), List.of());
    return alike.size() == 1 ? alike.get(0) : null;
  }

  /**
   * The field that a key's values go to, which in a schema written by hand may lack the comment.
   */
  public @Nullable Field find(String key) {
    Field field = byOrigin.containsKey(key) ? exact(key) : similar(key);
    if (field != null || overflow != null) {
      return field;
    }
    Field namesake = byName.get(Field.key(plain(key)));
    return namesake != null && origin(namesake).equals(namesake.name()) ? namesake : null;
  }

  public @Nullable Field overflow() {
    return overflow;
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

  /** The comment, if the field's name was made from it; else the name. */
  private static String origin(Field field) {
    String comment = StringReason.commentOf(field);
    return comment != null
            && (field.name().equals(plain(comment)) || field.name().equals(distinct(comment)))
        ? comment
        : field.name();
  }

  private static boolean isAlike(String one, String other) {
    return likeness(one).equals(likeness(other));
  }

  private static String likeness(String key) {
    return Field.key(SPACING.matcher(key.strip()).replaceAll("_"));
  }
}
