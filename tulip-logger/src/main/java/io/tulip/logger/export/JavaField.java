package io.tulip.logger.export;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.Type;
import io.tulip.core.vector.JavaValues;
import io.tulip.core.wire.Wire;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The source of one field of a generated class. Every name in it has a prefix or a suffix, so none
 * is a keyword.
 *
 * @param stem the field's name, as in {@code getStem}
 * @param parent the history and the IDs that lead to its struct, as arguments
 * @param struct the class of the struct that it is or holds
 * @param forms the class that holds its form
 */
record JavaField(Field field, String stem, String parent, @Nullable String struct, String forms) {
  private static final String BEFORE_SET =
      "if (keepsFields()) {\n    beforeSet(allFields($parent), $id, has$Stem());\n  }";

  String declaration() {
    return fill(
        "private $type $nameValue;\n" + (isPrimitive() ? "private boolean $nameIsSet;\n" : ""));
  }

  /** The constant that goes in the class {@code forms}. */
  String form() {
    return fill(
        isPrimitive()
            ? "static final Slot $nameSlot = $slot;\n"
            : "static final Form $nameForm = Forms.of($slot, $structs);\n");
  }

  String accessors(String owner) {
    String comment = field.comment() == null ? "" : ": " + field.comment();
    String javadoc =
        "/** "
            + JavaText.javadoc(field.name() + comment)
            + " ("
            + JavaText.javadoc(field.type().brief())
            + ") */\n";
    String template =
        isPrimitive()
            ? """
              public $owner set$Stem($type value) {
                $beforeSet
                $nameValue = value;
                $nameIsSet = true;
                return this;
              }

              /** Fails if the field is NULL. */
              public $type get$Stem() {
                if (!$nameIsSet) {
                  throw isNull($slot);
                }
                return $nameValue;
              }

              public boolean has$Stem() {
                return $nameIsSet;
              }

              public $owner unset$Stem() {
                $beforeSet
                $nameIsSet = false;
                return this;
              }
              """
            : """
              public $owner set$Stem($type value) {
                $beforeSet
                $nameValue = value;
                return this;
              }

              /** Null if the field is NULL. */
              public $type get$Stem() {
                return $nameValue;
              }

              public boolean has$Stem() {
                return $nameValue != null;
              }
              """;
    return javadoc + fill(template.replace("$owner", owner).replace("$beforeSet", BEFORE_SET));
  }

  String clearing() {
    return fill(isPrimitive() ? "$nameIsSet = false;\n" : "$nameValue = null;\n");
  }

  String writing() {
    String body =
        !isPrimitive()
            ? "$forms.$nameForm.write($nameValue, sink);"
            : switch (field.type().wireType()) {
              case Wire.BOOL -> "$forms.$nameSlot.writeLong($nameValue ? 1 : 0, sink);";
              case Wire.DOUBLE -> "$forms.$nameSlot.writeDouble($nameValue, sink);";
              default -> "$forms.$nameSlot.writeLong($nameValue, sink);";
            };
    String isSet = isPrimitive() ? "$nameIsSet" : "$nameValue != null";
    return fill("if (" + isSet + ") {\n  " + body + "\n}\n");
  }

  String reading() {
    return fill(
        isPrimitive()
            ? "$nameIsSet = in.at($id, $wire);\nif ($nameIsSet) {\n  $nameValue = in.read"
                + Identifiers.capitalized(type(), "")
                + "();\n}\n"
            : "$nameValue = in.at($id, $wire) ? ($type) $forms.$nameForm.read(in) : null;\n");
  }

  private boolean isPrimitive() {
    return field.type() instanceof ScalarType scalar && unboxed(scalar).isPrimitive();
  }

  private String type() {
    return field.type() instanceof ScalarType scalar
        ? unboxed(scalar).getSimpleName()
        : boxed(field.type());
  }

  private static Class<?> unboxed(ScalarType type) {
    return methodType(JavaValues.classOf(type)).unwrap().returnType();
  }

  private String boxed(Type type) {
    if (type instanceof ArrayType array) {
      return "List<" + boxed(array.element()) + ">";
    }
    if (type instanceof MapType map) {
      return "Map<" + boxed(map.key()) + ", " + boxed(map.value()) + ">";
    }
    return type instanceof ScalarType scalar
        ? JavaValues.classOf(scalar).getSimpleName()
        : requireNonNull(struct);
  }

  private String fill(String template) {
    return template
        .replace(
            "$structs",
            "inner -> " + (struct == null ? "null" : "formOf(inner, " + struct + "::new)"))
        .replace("$name", Character.toLowerCase(stem.charAt(0)) + stem.substring(1))
        .replace("$forms", forms)
        .replace("$Stem", stem)
        .replace("$type", type())
        .replace("$slot", "slot($parent, $id)")
        .replace("$parent", parent)
        .replace("$id", Integer.toString(field.id()))
        .replace("$wire", "Wire." + Wire.name(field.type().wireType()).toUpperCase(Locale.ROOT));
  }
}
