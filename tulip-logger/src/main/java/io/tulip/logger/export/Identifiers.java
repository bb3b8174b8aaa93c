package io.tulip.logger.export;

import io.tulip.core.schema.Field;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Hands out names that stay distinct even where case and underscores are ignored. */
final class Identifiers {
  private static final Pattern SEPARATORS = Pattern.compile("[^A-Za-z0-9]+");

  private final Set<String> taken = new HashSet<>();

  /** The ASCII words of any name, each with a capital: {@code user_name} gives UserName. */
  static String capitalized(String name, String ifNoLetter) {
    String words =
        SEPARATORS
            .splitAsStream(name)
            .filter(word -> !word.isEmpty())
            .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
            .collect(Collectors.joining());
    return words.isEmpty() || Character.isDigit(words.charAt(0)) ? ifNoLetter + words : words;
  }

  /** The name itself if it is free, and otherwise the name with the ID after it. */
  String claim(String name, int id) {
    while (!taken.add(Field.key(name).replace("_", ""))) {
      name += "_" + id;
    }
    return name;
  }
}
