package io.tulip.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.testing.Seeds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumeralTest {
  @Test
  void aLongNumberFitsADoubleOnlyIfItIsOneRoundedOrPrinted() {
    Random random = Seeds.random();
    Numeral numeral = new Numeral();
    int fitting = 0;
    for (int i = 0; i < 20_000; i++) {
      MathContext digits = new MathContext(16 + random.nextInt(3));
      BigDecimal rounded =
          new BigDecimal(random.nextDouble(-1, 1) * Math.pow(10, random.nextInt(18))).round(digits);
      BigDecimal written =
          new BigDecimal((i % 2 == 0 ? rounded : rounded.add(rounded.ulp())).toPlainString());
      double nearest = Double.parseDouble(written.toString());
      boolean fits =
          new BigDecimal(nearest).round(new MathContext(written.precision())).compareTo(written)
              == 0;

      assertThat(numeral.parse(new TextSlice().set(written.toPlainString()))).isTrue();
      assertThat(numeral.toDouble()).isEqualTo(nearest);
      assertThat(numeral.fitsDouble())
          .as(written.toPlainString())
          .isEqualTo(fits || numeral.isDouble());
      fitting += fits ? 1 : 0;
    }
    assertThat(fitting).isBetween(10_000, 18_000);
  }

  @Test
  void aPlainNumberOfAnyLengthEndsAtItsLimitAndKeepsItsDigits() {
    Random random = Seeds.random();
    Numeral numeral = new Numeral();
    for (int i = 0; i < 20_000; i++) {
      BigInteger digits = new BigInteger(1 + random.nextInt(90), random);
      BigDecimal value = new BigDecimal(i % 2 == 0 ? digits : digits.negate(), random.nextInt(12));
      String written = value.toPlainString();
      byte[] bytes = ("9" + written + "9".repeat(random.nextInt(9))).getBytes(UTF_8);

      TextSlice text = new TextSlice().set(bytes, 1, written.length());
      assertThat(numeral.parse(text)).isTrue();
      assertThat(Numeral.smallInteger(text))
          .isEqualTo(written.matches("[-\\d]{1,8}") ? value.longValue() : Numeral.NOT_SMALL);
      assertThat(numeral.toBigDecimal()).isEqualTo(value);
      assertThat(numeral.toDouble()).isEqualTo(Double.parseDouble(written));
    }
  }
}
