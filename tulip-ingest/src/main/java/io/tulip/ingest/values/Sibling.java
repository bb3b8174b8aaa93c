package io.tulip.ingest.values;

import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column that takes the values of a key that its main column cannot hold. */
public enum Sibling {
  /** For objects. It is a struct or a map, as inference chooses. */
  STRUCT,
  /** For anything else: a string as it is, and any other value as its JSON. */
  TEXT;

  /** As its attribute spells it. */
  public String word() {
    return Field.key(name());
  }

  /** What follows the main column's name in its own. */
  public String suffix() {
    return "__" + word();
  }

  static @Nullable Sibling of(Field field) {
    String word = field.attribute(Attributes.SIBLING);
    return Arrays.stream(values())
        .filter(sibling -> sibling.word().equals(word))
        .findAny()
        .orElse(null);
  }

  /** False once a person has retyped it. */
  boolean suits(Field field) {
    return this == TEXT
        ? field.type().equals(ScalarType.STRING)
        : KeyColumns.isForObjects(field.type());
  }
}
