package io.tulip.tables.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.schema.Field;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names of partitions' directories, as Hive and Spark make them. */
public final class PartitionNames {
  /** The value of a partition whose key is NULL. */
  public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  private static final Pattern ESCAPED =
      Pattern.compile("[\\x00-\\x1f\\x7f\"#%'*/:=?\\\\{\\[\\]^]");

  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

  private PartitionNames() {}

  /** As in {@code ds=2027-01-02/hr=08}. */
  public static String of(List<String> keys, List<String> values) {
    return IntStream.range(0, keys.size())
        .mapToObj(i -> escape(Field.key(keys.get(i))) + "=" + escape(values.get(i)))
        .collect(Collectors.joining("/"));
  }

  /** How messages name a partition or, given no keys, its table. */
  public static String title(String table, List<String> keys, List<String> values) {
    return keys.isEmpty() ? table : table + "/" + of(keys, values);
  }

  /** The reverse of {@link #of}. As in Hive and Spark, each escape is one character. */
  public static List<String> valuesOf(String name) {
    return Stream.of(name.split("/", -1))
        .map(part -> unescape(part.substring(part.indexOf('=') + 1), ISO_8859_1))
        .toList();
  }

  /**
   * A key or a value in the name of a directory that any tool may have made. Hive and Spark escape
   * only ASCII, so other escapes come from tools such as pyarrow and DuckDB, which encode UTF-8.
   */
  public static String decode(String text) {
    return unescape(text, UTF_8);
  }

  private static String unescape(String text, Charset charset) {
    return ESCAPES
        .matcher(text)
        .replaceAll(run -> Matcher.quoteReplacement(textOf(run.group(), charset)));
  }

  private static String textOf(String escapes, Charset charset) {
    byte[] bytes = HexFormat.of().withPrefix("%").parseHex(escapes);
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      // A replacement character would give different partitions the same value.
      return new String(bytes, ISO_8859_1);
    }
  }

  private static String escape(String text) {
    return ESCAPED.matcher(text).replaceAll(c -> "%%%02X".formatted((int) c.group().charAt(0)));
  }
}
