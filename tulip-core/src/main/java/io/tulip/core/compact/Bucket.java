package io.tulip.core.compact;

import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of a file's name from which engines take its bucket. Hive names the files of every
 * table in this way, bucketed or not.
 *
 * @param hivePrefix as in {@code 000003_0_}, or empty
 * @param sparkSuffix as in {@code _00003}, or empty
 */
public record Bucket(String hivePrefix, String sparkSuffix) {
  public static final Bucket NONE = new Bucket("", "");

  static final String MERGED_NAME = "(?:0\\d+_0_)?compact-[0-9a-f]{32}(?:_\\d+)?\\.tulip";

  private static final Pattern MERGED = Pattern.compile(MERGED_NAME);
  private static final Pattern HIVE = Pattern.compile("(0\\d{4,5})_\\d.*");
  private static final Pattern SPARK =
      Pattern.compile(".*(?:part|compact)-.*(_\\d{5})(?:\\.c\\d+)?(?:\\.tulip)?");

  public static Bucket of(String name) {
    Matcher hive = HIVE.matcher(name);
    Matcher spark = SPARK.matcher(name);
    return new Bucket(
        hive.matches() ? hive.group(1) + "_0_" : "", spark.matches() ? spark.group(1) : "");
  }

  /** Whether compaction made a file of this name. */
  public static boolean isMerged(String name) {
    return MERGED.matcher(name).matches();
  }

  /** A name in this bucket that no file has had. */
  public String newMergedName() {
    String id = UUID.randomUUID().toString().replace("-", "");
    return hivePrefix + "compact-" + id + sparkSuffix + ".tulip";
  }
}
