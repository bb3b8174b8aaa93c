package io.tulip.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8WriterTest {
  private static final List<String> PIECES =
      List.of("a", "text in ASCII ", "é", "\u0141", "\u07ff", "\u0800", "日", "\uD83D\uDE00", "\0");

  @Test
  void textOfAnyLengthIsWrittenAsTheJdkEncodesIt() {
    Random random = new Random(1);
    for (int i = 0; i < 3_000; i++) {
      String text =
          random
              .ints(random.nextInt(1 << random.nextInt(14)), 0, 1 + random.nextInt(PIECES.size()))
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      WireBuffer expected = new WireBuffer();
      WireBuffer actual = new WireBuffer();
      expected.writeByte(9);
      actual.writeByte(9);
      expected.writeBinary(text.getBytes(UTF_8));

      assertThat(Utf8Writer.write(text, actual)).isTrue();
      assertThat(actual.toByteArray()).isEqualTo(expected.toByteArray());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"_", "é", "\u0141"})
  void aShortTextKeepsEachCharacterInItsPlace(String odd) {
    for (int length = 1; length <= 9; length++) {
      for (int at = 0; at < length; at++) {
        String text = new StringBuilder("abcdefghi").replace(at, at + 1, odd).substring(0, length);
        WireBuffer actual = new WireBuffer();

        assertThat(Utf8Writer.write(text, actual)).isTrue();
        assertThat(new Cursor(actual.array(), 0, actual.size()).readBinary())
            .isEqualTo(text.getBytes(UTF_8));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uD83D", "\uDE00a", "eight by\uD83Dx", "\uDE00\uD83D"})
  void halfOfASurrogatePairIsRefused(String text) {
    assertThat(Utf8Writer.write(text, new WireBuffer())).isFalse();
  }
}
