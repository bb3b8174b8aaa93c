package io.tulip.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PropertyFormTest {
  private final History wide =
      history(
          IntStream.rangeClosed(1, 2_000)
              .mapToObj(id -> Field.of(id, "c" + id, ScalarType.INT).withComment("} 日"))
              .toList());

  @Test
  void nothingThatSqlOrHadoopWouldMangleIsLeft() {
    String comment = "it's \"so\"; ${x} 100%41 \\ \n" + "日本語🌷".repeat(2_000);
    History history =
        history(List.of(Field.of(1, "odd `name`", ScalarType.INT).withComment(comment)));
    Map<String, String> properties = PropertyForm.write(history);

    assertThat(String.join("", properties.values())).matches("[ -~&&[^'\"`\\\\;$]]*");
    assertThat(PropertyForm.read(properties::get).orElseThrow().columns().fields().get(0).comment())
        .isEqualTo(comment);
  }

  @Test
  void aLongHistoryComesInPieces() {
    Map<String, String> properties = PropertyForm.write(wide);

    assertThat(properties.keySet()).startsWith("tulip.schema", "tulip.schema.2", "tulip.schema.3");
    assertThat(properties.values()).allMatch(piece -> piece.length() < 4_000);
    assertThat(PropertyForm.read(properties::get)).hasValue(wide);
  }

  @Test
  void piecesLeftFromALongerHistoryAreIgnored() {
    History small = history(List.of(Field.of(1, "a", ScalarType.INT)));
    Map<String, String> properties = new HashMap<>(PropertyForm.write(wide));
    properties.putAll(PropertyForm.write(small));

    assertThat(PropertyForm.read(properties::get)).hasValue(small);
  }

  @Test
  void aMissingPieceIsAnError() {
    for (String key : PropertyForm.write(wide).keySet()) {
      Map<String, String> properties = new HashMap<>(PropertyForm.write(wide));
      properties.remove(key);

      assertThatThrownBy(() -> PropertyForm.read(properties::get))
          .hasMessageContaining("tulip.schema");
    }
  }

  @Test
  void aCutHistoryIsReportedAsCut() {
    assertThatThrownBy(
            () -> PropertyForm.read(Map.of("tulip.schema", "t v1 { 1: a int, 2: b str")::get))
        .hasMessageContainingAll("cannot read the history in tulip.schema", "the text is cut");
  }

  @Test
  void aTableMayHaveNoHistory() {
    assertThat(PropertyForm.read(key -> null)).isEmpty();
  }

  private static History history(List<Field> fields) {
    return History.of("t", OptionalInt.of(-1), 1, new StructType(fields));
  }
}
