package io.tulip.ingest.values;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.testing.Seeds;
import io.tulip.core.text.TextSlice;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TimeParserTest {
  @Test
  void aTimeDoesNotDependOnTheOneBeforeIt() {
    Random random = Seeds.random();
    TimeParser moment = new TimeParser(Conventions.UNSTATED.dates());
    for (int i = 0; i < 5_000; i++) {
      String written =
          "202%d-0%d-%dT0%d:00:01"
              .formatted(
                  7 + random.nextInt(2), 1 + random.nextInt(2), 28 + random.nextInt(3), i % 10);

      assertThat(moment.parse(new TextSlice().set(written)) ? moment.epochSecond() : null)
          .as(written)
          .isEqualTo(byJava(written));
    }
  }

  @Test
  void theQuickWayAgreesWithThePatterns() {
    Random random = Seeds.random();
    List<List<String>> parts =
        List.of(
            List.of("2027-01-02", "2027/12/31", "2027-02/03", "2027-02-30"),
            List.of(" ", "T", ":"),
            List.of(
                "09:00",
                "23:59:59",
                "09:00:00.5",
                "09:00:00.123456789",
                "09:00:00.1234567891",
                "24:00:00",
                "09:60"),
            List.of(
                "", "", "Z", " Z", "z", "+05:30", "-10:30", " -0700", "+05", "+18:00", "+19:00",
                "+05:60", " ", "+5:30", " UTC"));
    TimeParser quick = new TimeParser(Conventions.Dates.UNSTATED);
    for (int i = 0; i < 20_000; i++) {
      TextSlice text =
          new TextSlice()
              .set(
                  parts.stream()
                      .map(part -> part.get(random.nextInt(part.size())))
                      .collect(Collectors.joining()));

      assertThat(
              quick.parse(text)
                  ? List.of(
                      Instant.ofEpochSecond(quick.epochSecond(), quick.nano()), quick.hasOffset())
                  : null)
          .as(text.toString())
          .isEqualTo(byPatterns(text));
    }
  }

  private static List<Object> byPatterns(TextSlice text) {
    try {
      DateSpelling time = DateSpelling.parse(text, Conventions.Dates.UNSTATED);
      return time == null
          ? null
          : List.of(
              time.date()
                  .atTime(time.time())
                  .toInstant(requireNonNullElse(time.offset(), ZoneOffset.UTC)),
              time.offset() != null);
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  private static Long byJava(String written) {
    try {
      return LocalDateTime.parse(written).toEpochSecond(ZoneOffset.UTC);
    } catch (DateTimeParseException noSuchDay) {
      return null;
    }
  }
}
