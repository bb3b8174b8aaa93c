package io.tulip.tables.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.TulipException;
import io.tulip.core.storage.Place;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one run adds. As text, each line is a word and its values, which are URL-encoded.
 *
 * @param logs their new states
 */
public record Commit(List<LoadedLog> logs, List<Delivery> deliveries) {
  /**
   * The files for one partition, which wait there under hidden names.
   *
   * @param replaces whether they take the place of all its other files
   */
  public record Delivery(List<String> partition, boolean replaces, List<String> files) {}

  List<List<String>> partitions() {
    return deliveries.stream().map(Delivery::partition).toList();
  }

  String text() {
    StringBuilder text = new StringBuilder();
    for (LoadedLog log : logs) {
      append(
          text,
          "log",
          List.of(log.key(), log.slot(), log.state(), log.length(), log.hash(), log.path()),
          List.of());
      log.partitions().forEach((values, epoch) -> append(text, "in", List.of(epoch), values));
    }
    for (Delivery delivery : deliveries) {
      append(
          text,
          delivery.replaces ? "replace" : "add",
          List.of(String.join(",", delivery.files)),
          delivery.partition);
    }
    return text.append("end\n").toString();
  }

  /** Null if there is no such file. */
  static @Nullable Commit read(Place file) throws IOException {
    String text = file.readText().orElse(null);
    try {
      return text == null ? null : parse(text);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new TulipException("this record of loaded inputs is damaged", e)
          .withRemedy("Restore it, or delete _tulip/ingest and do not ingest the same inputs again")
          .in(file.toString());
    }
  }

  private static Commit parse(String text) {
    if (!text.endsWith("\nend\n")) {
      throw new IllegalArgumentException("it is cut");
    }
    Commit commit = new Commit(new ArrayList<>(), new ArrayList<>());
    for (String line : text.lines().toList()) {
      List<String> words =
          Stream.of(line.split(" ", -1)).map(word -> URLDecoder.decode(word, UTF_8)).toList();
      switch (words.get(0)) {
        case "log" ->
            commit.logs.add(
                new LoadedLog(
                    name(words.get(1)),
                    Integer.parseInt(words.get(2)),
                    Long.parseLong(words.get(3)),
                    Long.parseLong(words.get(4)),
                    words.get(5),
                    words.get(6),
                    new LinkedHashMap<>()));
        case "in" ->
            commit
                .logs
                .get(commit.logs.size() - 1)
                .partitions()
                .put(words.subList(2, words.size()), words.get(1));
        case "add", "replace" ->
            commit.deliveries.add(
                new Delivery(
                    words.subList(2, words.size()),
                    words.get(0).equals("replace"),
                    Stream.of(words.get(1).split(",", 0))
                        .filter(file -> !file.isEmpty())
                        .map(Commit::name)
                        .toList()));
        case "end" -> {}
        default -> throw new IllegalArgumentException(line);
      }
    }
    return commit;
  }

  /** It becomes part of a path. */
  private static String name(String word) {
    if (!word.matches("\\w[\\w.-]+")) {
      throw new IllegalArgumentException(word);
    }
    return word;
  }

  private static void append(
      StringBuilder text, String word, List<?> values, List<String> partition) {
    text.append(word);
    Stream.concat(values.stream(), partition.stream())
        .forEach(value -> text.append(' ').append(URLEncoder.encode(value.toString(), UTF_8)));
    text.append('\n');
  }
}
