package io.tulip.benchmarks.data;

import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;

/** The strings that logs hold. Wherever there is a choice, it follows Zipf's law. */
final class Strings {
  private static final List<String> SYLLABLES =
      List.of(
          "an ber co da el fi gor ha in jo ka lu men no or pa qui ro sta ti un ve wo zé"
              .split(" ", -1));
  private static final List<String> WORDS =
      IntStream.range(0, 20_000).mapToObj(Strings::spell).toList();
  private static final List<String> PLATFORMS =
      List.of(
          "Linux; Android 14; K",
          "iPhone; CPU iPhone OS 17_5 like Mac OS X",
          "Windows NT 10.0; Win64; x64",
          "Macintosh; Intel Mac OS X 10_15_7",
          "X11; Linux x86_64");

  private Strings() {}

  static Values eventKind() {
    return of(event -> event.kind().name());
  }

  /** Takes the choices apart at spaces. */
  static Values choice(String choices) {
    String[] words = choices.split(" ", -1);
    return of(event -> words[event.rank(words.length)]);
  }

  static Values word(int distinct) {
    return of(event -> WORDS.get(event.rank(distinct)));
  }

  static Values numbered(String prefix, int distinct) {
    return of(event -> prefix + event.rank(distinct));
  }

  static Values phrase(int maxWords) {
    return of(event -> words(event, 1 + event.random().nextInt(maxWords), " "));
  }

  static Values url(String prefix, int distinct) {
    return of(
        event -> {
          // The page's rank seeds its path, so that popular pages recur whole.
          Event page = event.seededBy(event.rank(distinct));
          return prefix + words(page, 2 + page.random().nextInt(3), "/");
        });
  }

  static Values uuid() {
    return of(event -> new UUID(event.random().nextLong(), event.random().nextLong()).toString());
  }

  static Values ipAddress() {
    return of(
        event ->
            event
                .random()
                .ints(4, 1, 255)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(".")));
  }

  static Values userAgent() {
    return of(
        event ->
            "Mozilla/5.0 ("
                + PLATFORMS.get(event.rank(PLATFORMS.size()))
                + ") AppleWebKit/537.36 (KHTML, like Gecko) Chrome/"
                + (133 - event.rank(30))
                + ".0."
                + (6943 - event.rank(12))
                + ".0 Safari/537.36");
  }

  private static Values of(Function<Event, String> draw) {
    return new Values("string", event -> new Text(draw.apply(event)));
  }

  private static String words(Event event, int count, String separator) {
    return Stream.generate(() -> WORDS.get(event.rank(WORDS.size())))
        .limit(count)
        .collect(Collectors.joining(separator));
  }

  private static String spell(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return random
        .ints(random.nextInt(2, 5), 0, SYLLABLES.size())
        .mapToObj(SYLLABLES::get)
        .collect(Collectors.joining());
  }
}
