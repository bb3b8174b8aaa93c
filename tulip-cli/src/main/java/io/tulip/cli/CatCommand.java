package io.tulip.cli;

import static io.tulip.cli.WrongCall.require;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tulip.cli.inspect.RowLines;
import io.tulip.cli.inspect.Selection;
import io.tulip.core.TulipException;
import io.tulip.core.file.Filter;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.FieldPath;
import io.tulip.core.schema.View;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.Parallel;
import io.tulip.core.storage.Place;
import io.tulip.formats.write.Exporter;
import io.tulip.formats.write.TableRows;
import io.tulip.formats.write.TimestampUnit;
import io.tulip.hadoop.Locations;
import io.tulip.hadoop.NewestViews;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.Workers;
import io.tulip.tables.condition.Condition;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "cat",
    description = "Print the rows of Tulip files.",
    footer = {
      "  tulip cat today.tulip --limit 10",
      "  tulip cat tulip-warehouse/tables/events --columns ts,status --format text",
      "  tulip cat tulip-warehouse/tables/events --where 'status >= 500 AND user.id IN (7, 8)'",
      "  tulip cat tulip-warehouse/tables/events --limit 1000 --format csv"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CatCommand implements Callable<Integer> {
  private enum Format {
    JSON,
    SPARSE,
    TEXT,
    CSV,
    ARROW
  }

  @ParentCommand private Tulip tulip;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "Files, or directories of them.")
  private List<String> locations;

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description = "Only these, in this order.")
  private List<String> columns = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      description = "Only the rows that meet a condition, written as in SQL.")
  private @Nullable String where;

  @Option(names = "--limit", paramLabel = "N", description = "At most this many rows in all.")
  private long limit = Long.MAX_VALUE;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "json (the default), sparse for JSON without NULL fields, text, csv, or arrow for a stream"
              + " to pandas, Polars or DuckDB.")
  private Format format = Format.JSON;

  @Option(
      names = "--timestamps",
      paramLabel = "auto|micros|nanos",
      description = "Their unit in Arrow (default: microseconds, unless a digit would be lost).")
  private @Nullable TimestampUnit unit;

  @Option(names = "--all", description = "Show retired fields too, each ID in its own type.")
  private boolean all;

  @Override
  public Integer call() throws IOException {
    require(limit >= 0, "--limit cannot be negative");
    require(!all || format != Format.TEXT, "--all does not work with the text format");
    require(unit == null || format == Format.ARROW, "--timestamps is for --format arrow");
    if (format == Format.CSV || format == Format.ARROW) {
      printAsTable();
    } else {
      printLines(RowLines.Style.valueOf(format.name()));
    }
    return ExitCode.OK;
  }

  /** These formats have one list of columns for all the files. */
  private void printAsTable() throws IOException {
    Console console = tulip.console();
    boolean isTerminal = console.interactive() || Boolean.getBoolean("tulip.terminal");
    require(
        format != Format.ARROW || !isTerminal,
        "Arrow is binary; pipe it to a program, or redirect it to a file");
    TableRows rows = selected(TableRows.of(locations, all, console::warn));
    try (Workers workers = new Workers(Workers.available());
        Closeable unused = console.bytes()::flush) {
      var export =
          new Exporter(workers, Progress.HIDDEN, requireNonNullElse(unit, TimestampUnit.AUTO));
      if (format == Format.ARROW) {
        export.toArrow(rows, console.bytes());
      } else {
        export.toCsv(rows, isTerminal, console.bytes());
      }
    }
  }

  private TableRows selected(TableRows rows) {
    String text = where;
    Filter filter =
        text == null
            ? Filter.ANY
            : WrongCall.parsing("--where", () -> filterOf(Condition.parse(text), rows));
    requireNoneMissing(
        columns.stream().filter(name -> rows.column(name).isEmpty()).toList(),
        rows.columns().fields().stream().map(Field::key).toList());
    return (columns.isEmpty() ? rows : rows.select(columns)).where(filter, limit);
  }

  private Filter filterOf(Condition condition, TableRows rows) {
    for (FieldPath field : condition.fields()) {
      if (field.find(rows.view().columns()).isEmpty() && field.find(rows.columns()).isPresent()) {
        throw new TulipException(field + " is a partition's key; name its directories instead");
      }
    }
    Selection.requireFit(condition, List.of(rows.view()), tulip.console()::warn);
    return condition.filterFor(rows.view());
  }

  private void printLines(RowLines.Style style) throws IOException {
    List<Place> files = Locations.files(locations);
    Map<Place, FileStamp> listed = FileStamp.of(files);
    Selection selection = selectionOf(files);
    requireKnownColumns(files, selection);
    Console console = tulip.console();
    RowLines lines = new RowLines(console.bytes(), style, limit, console::warn);
    try (Closeable unused = console.bytes()::flush) {
      Parallel.openEach(
          files,
          place -> TulipFile.openAsListed(place, requireNonNull(listed.get(place))),
          file -> {
            View view = selection.viewOf(file).orElse(null);
            if (view != null) {
              lines.print(
                  file,
                  view,
                  selection.filterFor(view),
                  columns.isEmpty() ? RowLines.namesOf(view) : columns);
            }
            return !lines.isAtLimit();
          });
    }
  }

  private Selection selectionOf(List<Place> files) throws IOException {
    String text = where;
    if (text == null) {
      return Selection.everyRow(all);
    }
    Condition condition = WrongCall.parsing("--where", () -> Condition.parse(text));
    NewestViews views = NewestViews.among(files);
    return WrongCall.parsing(
        "--where", () -> Selection.where(condition, views, all, tulip.console()::warn));
  }

  /** An older file may lack a column, but one that all files lack is a slip. */
  private void requireKnownColumns(List<Place> files, Selection selection) throws IOException {
    List<String> missing = new ArrayList<>(columns);
    Set<String> known = new LinkedHashSet<>();
    Parallel.openEach(
        missing.isEmpty() ? List.of() : files,
        TulipFile::open,
        file -> {
          selection
              .viewOf(file)
              .ifPresent(
                  view -> RowLines.namesOf(view).forEach(name -> known.add(Field.key(name))));
          missing.removeIf(name -> known.contains(Field.key(name)));
          return !missing.isEmpty();
        });
    requireNoneMissing(missing, known);
  }

  private void requireNoneMissing(List<String> missing, Collection<String> known) {
    if (!missing.isEmpty() && !known.isEmpty()) {
      throw new WrongCall(
          "there is no column " + missing.get(0) + "; there are " + String.join(", ", known));
    }
  }
}
