package io.tulip.cli.records;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.tulip.cli.values.Misfit;
import io.tulip.core.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file separates and quotes its cells.
 *
 * @param padded whether spaces around a cell belong to the delimiter
 */
record CsvDialect(char delimiter, boolean quotes, boolean padded) {
  private static final CsvFactory CSV =
      CsvFactory.builder()
          .enable(CsvParser.Feature.EMPTY_UNQUOTED_STRING_AS_NULL)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Limits.MAX_ROW_BYTES).build())
          .build();
  private static final CsvFactory PADDED_CSV =
      CSV.rebuild().enable(CsvParser.Feature.TRIM_SPACES).build();

  CsvDialect(char delimiter, boolean quotes) {
    this(delimiter, quotes, false);
  }

  /** This dialect, padded if a space follows every delimiter of the header. */
  CsvDialect paddedLike(String header) {
    String bare = header.replace(delimiter + " ", "");
    return new CsvDialect(
        delimiter,
        quotes,
        !bare.equals(header) && bare.indexOf(delimiter) < 0 && delimiter != '\t');
  }

  /** The offset of the line break that ends a record, or the chunk's length. */
  int recordEnd(Chunk chunk, int start) {
    boolean quoted = false;
    // A quote counts at the start of a cell, and right after a closing one, which it doubles.
    boolean mayOpen = quotes;
    for (int at = start; at < chunk.length; at++) {
      byte b = chunk.bytes[at];
      if (b == '"' && (quoted || mayOpen)) {
        quoted = !quoted;
        mayOpen = true;
      } else if (!quoted) {
        if (Chunk.isBreak(b)) {
          return at;
        }
        mayOpen = quotes && (b == delimiter || (padded && mayOpen && b == ' '));
      }
    }
    return chunk.length;
  }

  /** A cell that is empty and not quoted is null. */
  List<@Nullable String> cells(String record) throws IOException {
    CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(delimiter);
    List<@Nullable String> cells = new ArrayList<>();
    try (CsvParser parser = (padded ? PADDED_CSV : CSV).createParser(record)) {
      parser.setSchema(quotes ? schema : schema.withoutQuoteChar());
      parser.nextToken();
      for (JsonToken token; (token = parser.nextToken()) != null && token.isScalarValue(); ) {
        cells.add(token == JsonToken.VALUE_NULL ? null : parser.getText());
      }
    } catch (JsonProcessingException e) {
      throw new Misfit(
          "cell %d opens with a quote and does not end with one; if quotes are plain text in this file, pass --no-quotes"
              .formatted(cells.size() + 1));
    }
    return cells;
  }

  static boolean isBlank(@Nullable String cell) {
    return cell == null || cell.isBlank();
  }
}
