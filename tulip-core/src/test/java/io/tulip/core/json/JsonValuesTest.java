package io.tulip.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.tulip.core.file.Filter;
import io.tulip.core.plan.Skipped;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.testing.MemoryFile;
import io.tulip.core.testing.RandomTypes;
import io.tulip.core.testing.RandomValues;
import io.tulip.core.testing.Seeds;
import io.tulip.core.text.ControlCharacters;
import io.tulip.core.vector.Scalars;
import io.tulip.core.wire.WireBuffer;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JsonValuesTest {
  @Property(tries = 1_000, seed = "1")
  void everyScalarIsSpelledAsItsDomainSpellsIt(@ForAll long seed) {
    Random random = new Random(seed);
    ScalarType type = new RandomTypes(random).scalar();
    View view = View.byName("t", new StructType(List.of(Field.of(1, "v", type))));
    List<?>[] rows =
        Stream.generate(() -> List.of(new RandomValues(random).value(type)))
            .limit(20)
            .toArray(List[]::new);
    JsonValues json = new JsonValues(view.columns().fields(), new JsonValues.Style(true, true));

    MemoryFile.of(view, rows)
        .forEachBatch(
            view,
            MemoryFile.request(Filter.ANY, Skipped.IGNORED),
            batch -> {
              for (int row = 0; row < batch.size; row++) {
                Object value = Scalars.read(type.domain(), batch.child(0), row);
                assertThat(valueByJackson(json.toText(batch, row))).isEqualTo(spelled(type, value));
              }
            });
  }

  @Test
  void anyBytesAreQuotedAsJacksonQuotesThemAndShowNoControlCharacter() throws IOException {
    Random random = Seeds.random();
    int[] characters = "a \"\\\n\033\177\u0085é\u2028\u202e\u2066€日😀".codePoints().toArray();
    for (int i = 0; i < 5_000; i++) {
      int[] text =
          random
              .ints(random.nextInt(20), 0, 40)
              .map(n -> characters[n < characters.length ? n : 0])
              .toArray();
      byte[] bytes = new String(text, 0, text.length).getBytes(UTF_8);
      int start = random.nextInt(bytes.length + 1);
      int length = random.nextInt(bytes.length - start + 1);
      var expected = new StringWriter();
      try (JsonGenerator jackson = new JsonFactory().createGenerator(expected)) {
        jackson.writeString(new String(bytes, start, length, UTF_8));
      }
      WireBuffer out = new WireBuffer();

      JsonText.quote(bytes, start, length, true, out);

      assertThat(out.toByteArray())
          .isEqualTo(ControlCharacters.escape(expected.toString()).getBytes(UTF_8));
    }
  }

  private static String spelled(ScalarType type, Object value) {
    return switch (type.shape()) {
      case BINARY -> Base64.getEncoder().encodeToString((byte[]) value);
      case BOOLEAN -> type.domain().spell(value).toLowerCase(Locale.ROOT);
      default -> type.domain().spell(value);
    };
  }

  private static String valueByJackson(String object) {
    try (JsonParser parser = new JsonFactory().createParser(object)) {
      parser.nextToken();
      parser.nextValue();
      return parser.getText();
    } catch (IOException e) {
      throw new AssertionError(object, e);
    }
  }
}
