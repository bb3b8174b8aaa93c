package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.tulip.core.testing.Seeds;
import io.tulip.ingest.values.Misfit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CsvDialectTest {
  private static final List<String> PIECES =
      List.of("a", "some text", "é", ",", ",", "\"", "\"", "\"\"", " ", "\t", "\n", ",\"", "\",");
  private static final List<String> REFUSED = List.of("refused");

  @Test
  void aRecordSplitsAsInJackson() throws IOException {
    Random random = Seeds.random();
    int refused = 0;
    for (int i = 0; i < 50_000; i++) {
      String text =
          "x,"
              + random
                  .ints(random.nextInt(9), 0, PIECES.size())
                  .mapToObj(PIECES::get)
                  .collect(Collectors.joining());
      CsvDialect dialect = new CsvDialect(',', i % 5 > 0, i % 3 == 0);
      byte[] bytes = text.getBytes(UTF_8);
      Chunk chunk = new Chunk("", 1, bytes, bytes.length);
      List<String> expected = byJackson(text, dialect);

      assertThat(cells(chunk, dialect)).as("%s under %s", text, dialect).isEqualTo(expected);
      refused += expected.equals(REFUSED) ? 1 : 0;
    }
    assertThat(refused).isBetween(5_000, 25_000);
  }

  private static List<String> cells(Chunk chunk, CsvDialect dialect) {
    try {
      return dialect.cells(chunk, 0, dialect.recordEnd(chunk, 0));
    } catch (Misfit e) {
      return REFUSED;
    }
  }

  private static List<String> byJackson(String text, CsvDialect dialect) throws IOException {
    CsvFactory factory =
        CsvFactory.builder()
            .configure(
                com.fasterxml.jackson.dataformat.csv.CsvParser.Feature.TRIM_SPACES,
                dialect.padded())
            .build();
    List<String> cells = new ArrayList<>();
    try (var parser = factory.createParser(text)) {
      parser.setSchema(
          dialect.quotes() ? CsvSchema.emptySchema() : CsvSchema.emptySchema().withoutQuoteChar());
      parser.nextToken();
      while (parser.nextToken().isScalarValue()) {
        cells.add(parser.getText());
      }
    } catch (JsonProcessingException e) {
      return REFUSED;
    }
    return cells;
  }
}
