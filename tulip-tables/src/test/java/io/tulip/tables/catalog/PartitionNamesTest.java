package io.tulip.tables.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionNamesTest {
  @ParameterizedTest
  @CsvSource({
    // As pyarrow and DuckDB write it.
    "%C3%A9%20%2B, Ã© +, é +",
    "%e6%97%a5, æ\u0097¥, 日",
    "caf%E9, café, café",
    "é%25C3%25A9, é%C3%A9, é%C3%A9",
    "a+b%24%5C%zz%4, a+b$\\%zz%4, a+b$\\%zz%4"
  })
  void aCatalogReadsEscapesAsHiveDoesAndADirectoryAsUtf8(
      String escaped, String inHive, String inDirectory) {
    assertThat(PartitionNames.valuesOf("k=" + escaped)).containsExactly(inHive);
    assertThat(PartitionNames.decode(escaped)).isEqualTo(inDirectory);
  }

  @Test
  void bothReadWhatHiveWritesAlike() {
    for (char c = 0; c < 0x200; c++) {
      String value = c + "%C3%A9" + c;
      String name = PartitionNames.of(List.of("k"), List.of(value));

      assertThat(PartitionNames.valuesOf(name)).containsExactly(value);
      assertThat(PartitionNames.decode(name)).isEqualTo("k=" + value);
    }
  }
}
