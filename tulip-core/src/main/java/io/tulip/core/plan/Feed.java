package io.tulip.core.plan;

import io.tulip.core.TulipException;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.Type;
import io.tulip.core.vector.Conformance;
import io.tulip.core.vector.Conversion;
import io.tulip.core.vector.NestedVector;
import io.tulip.core.vector.Scalars;
import io.tulip.core.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes one source's vector through its steps to the column's type. */
final class Feed {
  private static final int QUOTED_CHARACTERS = 60;

  private final String path;
  private final Source source;
  private final @Nullable Conformance conformance;
  private final Conversion[] conversions;

  Feed(String path, Source source) {
    this.path = path;
    this.source = source;
    conformance = source.boxed() ? null : Conformance.of(source.type(), path);
    conversions = new Conversion[source.steps().size()];
    Arrays.setAll(conversions, i -> Conversion.between(typeBefore(i), typeBefore(i + 1)));
  }

  boolean isDirect() {
    return !source.boxed() && conformance == null && conversions.length == 0;
  }

  Vector convert(Vector written) {
    Vector vector = source.boxed() ? ((NestedVector) written).child(0) : written;
    if (conformance != null) {
      conformance.enforce(vector);
    }
    for (int step = 0; step < conversions.length; step++) {
      Vector result = conversions[step].apply(vector);
      if (result != vector && result.mayHaveNulls && source.steps().get(step).remedy() != null) {
        requireAllFit(step, vector, result);
      }
      vector = result;
    }
    return vector;
  }

  private void requireAllFit(int step, Vector before, Vector after) {
    for (int i = 0; i < before.size; i++) {
      if (after.nulls[i] && !before.isNull(i)) {
        Type from = typeBefore(step);
        throw new TulipException(
            "column %s holds %s, which does not fit %s; %s"
                .formatted(
                    path,
                    from instanceof ScalarType scalar
                        ? "the " + scalar + " " + quote(scalar, before, i)
                        : "a value of type " + from.brief(),
                    typeBefore(step + 1).brief(),
                    source.steps().get(step).remedy()));
      }
    }
  }

  private static String quote(ScalarType type, Vector vector, int index) {
    String text = type.domain().spell(Scalars.read(type.domain(), vector, index));
    boolean cut = text.length() > QUOTED_CHARACTERS;
    return "'" + (cut ? text.substring(0, QUOTED_CHARACTERS) + "..." : text) + "'";
  }

  private Type typeBefore(int step) {
    return step == 0 ? source.type() : source.steps().get(step - 1).to();
  }
}
