package io.tulip.serde.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.View;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TablePropertiesTest {
  private static final String HISTORY = "t v2 {1: a int until 2, 2: b int}";

  @ParameterizedTest
  @CsvSource({"1, a b", "' 2 ', b", "ALL, a__1 b tulip__meta"})
  void theVersionChoosesTheColumns(String version, String names) {
    View view = table("tulip.schema", HISTORY, "tulip.schema.version", version).view();

    assertThat(view.columns().fields()).extracting(Field::name).containsExactly(names.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "3", "-1", "latest", "", "99999999999"})
  void aVersionThatTheHistoryLacksIsRefused(String version) {
    assertThatThrownBy(table("tulip.schema", HISTORY, "tulip.schema.version", version)::view)
        .hasMessage(
            "table db.t: tulip.schema.version is '%s'; set it to a version from 1 to 2, or to all",
            version);
  }

  @Test
  void aVersionNeedsAHistory() {
    assertThatThrownBy(table("tulip.schema.version", "1")::view)
        .hasMessageContaining("there is no history");
  }

  @Test
  void theHistoryWinsOverAStaleColumnList() {
    View view = table("tulip.schema", HISTORY, "columns", "a,b", "columns.types", "int:int").view();

    assertThat(view.columns().fields()).extracting(Field::name).containsExactly("b");
  }

  @Test
  void anUnknownPolicyForCorruptDataIsRefused() {
    assertThatThrownBy(table("tulip.on.corrupt", "ignore")::skipsCorrupt)
        .hasMessage("table db.t: tulip.on.corrupt is 'ignore'; set it to fail or skip");
  }

  private static TableProperties table(String... keysAndValues) {
    Map<String, String> properties = new HashMap<>(Map.of("name", "db.t"));
    for (int i = 0; i < keysAndValues.length; i += 2) {
      properties.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return new TableProperties(properties::get);
  }
}
