package io.tulip.cli;

import static io.tulip.cli.WrongCall.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.compact.LiveFiles;
import io.tulip.core.schema.KeyNames;
import io.tulip.core.schema.StructType;
import io.tulip.core.storage.Place;
import io.tulip.formats.read.ColumnarFiles;
import io.tulip.formats.read.TableDirectory;
import io.tulip.hadoop.Locations;
import io.tulip.ingest.convert.Rejects;
import io.tulip.ingest.records.InputFile;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.records.LinePattern;
import io.tulip.ingest.records.ReadOptions;
import io.tulip.ingest.records.Syntax;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.work.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs of a command, and how to read them: a {@code @Mixin}. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class InputOptions {
  static final String REJECTS_HELP = "Keep bad records in this file, and go on.";

  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description = "Files, compressed or not, directories, or - for standard input.")
  private List<String> locations;

  @Option(
      names = "--from",
      paramLabel = "FORMAT",
      description =
          "json, csv, tsv, hive, avro, parquet, orc, lines, logfmt or w3c (default: by each file's name and start).")
  private @Nullable Syntax syntax;

  @Option(
      names = "--records",
      paramLabel = "PATH",
      description =
          "The array that holds the records, in JSON that wraps them: Records, data.items.")
  private @Nullable String records;

  @Option(
      names = "--pattern",
      paramLabel = "REGEX|combined",
      description = "Take each line apart by named groups, or as an access log.")
  private @Nullable String pattern;

  @Option(names = "--encoding", paramLabel = "CHARSET", description = "Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "What separates cells; \\t is a tab (default: found among , ; tab |).")
  private @Nullable String delimiter;

  @Option(names = "--no-quotes", description = "Quotes in cells are plain text.")
  private boolean noQuotes;

  @Option(
      names = "--header-line",
      paramLabel = "N",
      description =
          "The header's line, or 0 if there is none (default: the first after any title).")
  private @Nullable Integer headerLine;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "A cell that means NULL, such as NA. May be repeated.")
  private List<String> nulls = new ArrayList<>();

  @Option(
      names = "--dates",
      paramLabel = "dmy|mdy|text",
      description = "How to read 01/02/2027; text infers no dates or timestamps at all.")
  private Conventions.Dates dates = Conventions.Dates.UNSTATED;

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description =
          "point for cells like 1,234.5, comma for 1.234,5, or none to keep them as text.")
  private Conventions.DecimalMark decimalMark = Conventions.DecimalMark.UNSTATED;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  private int threads = Workers.available();

  Inputs open(Console console) throws IOException {
    require(headerLine == null || headerLine >= 0, "--header-line cannot be negative");
    ReadOptions options =
        new ReadOptions(
            syntax(),
            records,
            linePattern(),
            encoding,
            delimiter(),
            !noQuotes,
            headerLine,
            Set.copyOf(nulls),
            new Conventions(dates, decimalMark),
            StructType.EMPTY);
    // The second pass over the inputs comes to the same conclusions.
    Set<String> said = new HashSet<>();
    Consumer<String> notes =
        note -> {
          if (said.add(note)) {
            console.warn(note);
          }
        };
    return new Inputs(files(console.in()), options, notes, ColumnarFiles::open);
  }

  Workers workers() {
    require(threads > 0, "--threads must be at least 1");
    return new Workers(threads);
  }

  /** A file that is about to be replaced, which had better not be an input. */
  Place output(String location, Inputs inputs) throws IOException {
    String target = Locations.qualified(location);
    require(
        inputs.files().stream()
            .noneMatch(input -> Locations.qualified(input.name()).equals(target)),
        location + " is an input, and cannot be written to");
    require(!location.equals("-"), "name a file to write, not -");
    return Locations.place(location);
  }

  Rejects rejects(@Nullable String location, Inputs inputs) throws IOException {
    return new Rejects(location == null ? null : output(location, inputs));
  }

  /** A schema's name, from that of a file. */
  static String nameAfter(String location) throws IOException {
    String stem = Locations.place(location).name().replaceFirst("\\..*", "");
    return stem.isEmpty() || location.equals("-") ? "rows" : KeyNames.plain(stem);
  }

  /** The files that the paths name, with those in directories; a dash is standard input. */
  private List<InputFile> files(InputStream standardInput) throws IOException {
    List<InputFile> files = new ArrayList<>();
    for (String location : locations) {
      if (location.equals("-")) {
        files.add(InputFile.ofStream("<stdin>", standardInput));
      } else {
        Place given = Locations.place(location);
        files.addAll(
            TableDirectory.inputs(
                given, withoutLinksToEachOther(LiveFiles.under(given)), locations.size() > 1));
      }
    }
    return files;
  }

  /** A directory of logs often has a link to the newest. */
  private static List<Place> withoutLinksToEachOther(List<Place> files) throws IOException {
    Set<Path> targets = new HashSet<>();
    List<Place> kept = new ArrayList<>();
    for (Place file : files) {
      Optional<Path> local = files.size() > 1 ? Locations.local(file.toString()) : Optional.empty();
      if (local.isEmpty() || targets.add(local.get().toRealPath())) {
        kept.add(file);
      }
    }
    return kept;
  }

  List<String> locations() {
    return locations;
  }

  String firstLocation() {
    return locations.get(0);
  }

  private @Nullable Syntax syntax() {
    require(
        records == null || (pattern == null && (syntax == null || syntax == Syntax.JSON)),
        "--records is for JSON");
    require(
        pattern == null || syntax == null || syntax == Syntax.LINES,
        "--pattern is for --from lines");
    return records != null ? Syntax.JSON : pattern != null ? Syntax.LINES : syntax;
  }

  private @Nullable LinePattern linePattern() {
    String text = pattern;
    return text == null ? null : WrongCall.parsing(() -> LinePattern.of(text, nulls));
  }

  private @Nullable Character delimiter() {
    if (delimiter == null) {
      return null;
    }
    String text = delimiter.equals("\\t") ? "\t" : delimiter;
    require(
        text.matches("[\\p{ASCII}&&[^\"\r\n]]"),
        "--delimiter takes one ASCII character, other than a quote");
    return text.charAt(0);
  }
}
