package io.tulip.ingest.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.tulip.core.testing.Seeds;
import io.tulip.core.text.Utf8;
import io.tulip.ingest.values.Misfit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The scanner must give what stock Jackson gives, and refuse what it refuses. */
class JsonScannerTest {
  private static final List<String> KEYS =
      List.of(
          "a",
          "ab",
          "exactly",
          "a_key_of_many_bytes",
          "a_key_of_many_bytez",
          "a_key_of_more_than_three_words",
          "é",
          "q\"");
  private static final List<String> SCALARS =
      List.of(
          "0",
          "-0",
          "7",
          "-12.50",
          "123456789012345678901234",
          "1e3",
          "-2.5E-10",
          "12345678",
          "1234567",
          "-123456",
          "-1234567",
          "100",
          "0.123456789012",
          "true",
          "false",
          "null",
          "\"\"",
          "\"plain text\"",
          '"' + "its length takes two bytes ".repeat(5) + '"',
          "\"zé 日本 \uD83D\uDE00\"",
          "\"a\\n\\u00e9\"");
  private static final byte[] DAMAGE = "0.-eft,:\"\\{}[] \n\u00e9".getBytes(UTF_8);
  private static final List<String> REFUSED = List.of("refused");

  private final Tape tape = new Tape();

  @Test
  void recordsWholeOrDamagedReadAsInJackson() throws IOException {
    Random random = Seeds.random();
    int refused = 0;
    for (int i = 0; i < 60_000; i++) {
      byte[] json = (object(random, 0) + " ".repeat(random.nextInt(20))).getBytes(UTF_8);
      if (i % 2 == 0) {
        json[1 + random.nextInt(json.length - 1)] = DAMAGE[random.nextInt(DAMAGE.length)];
      }
      List<String> expected = byJackson(json);
      assertThat(byScanner(json)).as(new String(json, UTF_8)).isEqualTo(expected);
      refused += expected.equals(REFUSED) ? 1 : 0;
    }
    assertThat(refused).isBetween(10_000, 30_000);
  }

  @Test
  void keysPastTheTablesBoundAreStillToldApart() throws IOException {
    byte[] json =
        IntStream.range(0, 40_000)
            .mapToObj(i -> "\"a long key, " + i + ", that differs in its middle\":" + i)
            .collect(Collectors.joining(",", "{", "}"))
            .getBytes(UTF_8);

    assertThat(byScanner(json)).isEqualTo(byJackson(json)).isEqualTo(byScanner(json));
  }

  @Test
  void wellFormedTextIsWhatJavaDecodesWithoutLoss() {
    for (int pair = 0x8000; pair <= 0xffff; pair++) {
      for (int length = 1; length <= 4; length++) {
        byte[] bytes =
            Arrays.copyOf(new byte[] {(byte) (pair >> 8), (byte) pair, -128, -65}, length);
        assertThat(Utf8.isWellFormed(bytes, 0, length))
            .isEqualTo(Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes));
      }
    }
  }

  private static String object(Random random, int depth) {
    String space = random.nextBoolean() ? "" : " ";
    StringJoiner fields = new StringJoiner("," + space, "{", "}");
    for (int left = random.nextInt(5); left > 0; left--) {
      String key = KEYS.get(random.nextInt(KEYS.size())).replace("\"", "\\\"");
      fields.add('"' + key + "\":" + space + value(random, depth));
    }
    return fields.toString();
  }

  private static String value(Random random, int depth) {
    return switch (depth < 3 ? random.nextInt(8) : -1) {
      case 0 -> object(random, depth + 1);
      case 1 -> "[" + value(random, depth + 1) + "," + value(random, depth + 1) + "]";
      case 2 -> random.nextBoolean() ? "[]" : "[ " + value(random, depth + 1) + " ]";
      default -> SCALARS.get(random.nextInt(SCALARS.size()));
    };
  }

  private static List<String> byJackson(byte[] json) throws IOException {
    List<String> tokens = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      do {
        parser.nextToken();
        tokens.add(parser.getText());
      } while (!parser.getParsingContext().inRoot());
    } catch (JsonProcessingException e) {
      return REFUSED;
    }
    return tokens;
  }

  private List<String> byScanner(byte[] json) {
    List<String> tokens = new ArrayList<>();
    tape.reset(json);
    try {
      new JsonScanner(json, json.length, tape).object(0);
      list(0, tokens);
    } catch (JsonScanner.Malformed | Misfit e) {
      return REFUSED;
    }
    return tokens;
  }

  private void list(int token, List<String> tokens) {
    if (tape.kind(token) < Tape.OBJECT) {
      tokens.add(tape.name(token));
      return;
    }
    boolean isObject = tape.kind(token) == Tape.OBJECT;
    tokens.add(isObject ? "{" : "[");
    int parts = 0;
    for (int part = token + 1; part < tape.after(token); part = tape.after(part), parts++) {
      list(part, tokens);
    }
    assertThat(parts).isEqualTo(tape.size(token) * (isObject ? 2 : 1));
    tokens.add(isObject ? "}" : "]");
  }
}
