package io.tulip.cli;

import static io.tulip.cli.WrongCall.require;
import static java.util.Objects.requireNonNullElse;

import io.tulip.core.TulipException;
import io.tulip.core.file.WriteOptions;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Place;
import io.tulip.core.text.Amounts;
import io.tulip.formats.write.ExportTarget;
import io.tulip.formats.write.Exporter;
import io.tulip.formats.write.FileFormat;
import io.tulip.formats.write.TableRows;
import io.tulip.formats.write.TimestampUnit;
import io.tulip.formats.write.TulipInputs;
import io.tulip.hadoop.Locations;
import io.tulip.ingest.convert.Converter;
import io.tulip.ingest.convert.InferringConverter;
import io.tulip.ingest.convert.Rejects;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.work.WorkDirectory;
import io.tulip.ingest.work.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "convert",
    description =
        "Make a Tulip, Parquet or ORC file of Tulip files, JSON, CSV, log lines and more.",
    footer = {
      "  tulip convert today.jsonl.gz -o today.tulip",
      "  tulip convert exports/ -o sales.tulip --schema sales.schema --rejects bad.jsonl",
      "  tulip convert tulip-warehouse/tables/events -o events.parquet"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ConvertCommand implements Callable<Integer> {
  @ParentCommand private Tulip tulip;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      required = true,
      description = "The .tulip, .parquet or .orc file to write. It appears only when it is whole.")
  private String output;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description = "A schema, a history or a .tulip file to write under (default: inferred).")
  private @Nullable String schema;

  @Option(names = "--rejects", paramLabel = "FILE", description = InputOptions.REJECTS_HELP)
  private @Nullable String rejectsFile;

  @Option(
      names = "--timestamps",
      paramLabel = "auto|micros|nanos",
      description = "Their unit in Parquet (default: microseconds, unless a digit would be lost).")
  private @Nullable TimestampUnit unit;

  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    Console console = tulip.console();
    Inputs inputs = input.open(console);
    Place place = input.output(output, inputs);
    FileFormat format = WrongCall.parsing(() -> FileFormat.of(output));
    require(unit == null || format == FileFormat.PARQUET, "--timestamps is for a .parquet output");
    var target = new ExportTarget(place, format, InputOptions.nameAfter(output));
    boolean areTulip = TulipInputs.areAll(inputs.files());
    require(
        !areTulip || (schema == null && rejectsFile == null),
        "--schema and --rejects are not for Tulip files; pipe `tulip cat` of them instead");
    boolean isExport = areTulip || format != FileFormat.TULIP;
    if (isExport) {
      target.requireOutside(input.locations());
    }
    long rows;
    try (Workers workers = input.workers();
        WorkDirectory work = new WorkDirectory();
        Attempts file = new Attempts(place, isExport && target.mustBePrivate(input.locations()))) {
      if (areTulip) {
        rows = export(input.locations(), target, file, workers);
      } else if (format == FileFormat.TULIP) {
        rows = ingest(inputs, file, workers, work);
      } else {
        Place between = Place.local(work.newFile());
        try (Attempts tulipFile = new Attempts(between, false)) {
          ingest(inputs, tulipFile, workers, work);
          tulipFile.draft.publish();
          rows = export(List.of(between.toString()), target, file, workers);
        } catch (TulipException e) {
          throw withoutMention(between, e);
        }
      }
      file.draft.publish();
    }
    console.say(
        "Wrote %s to %s (%s)"
            .formatted(Amounts.count(rows, "row"), place, Amounts.bytes(place.length())));
    return ExitCode.OK;
  }

  private long export(List<String> locations, ExportTarget target, Attempts file, Workers workers)
      throws IOException {
    Console console = tulip.console();
    return new Exporter(workers, console.progress(), requireNonNullElse(unit, TimestampUnit.AUTO))
        .toFile(TableRows.of(locations, false, console::warn), target, file.draft.out());
  }

  private long ingest(Inputs inputs, Attempts file, Workers workers, WorkDirectory work)
      throws IOException {
    Console console = tulip.console();
    WriteOptions options = WriteOptions.DEFAULT.withStripes(file.target.isOnObjectStore());
    try (Rejects rejects = input.rejects(rejectsFile, inputs)) {
      Converter.Written written;
      if (schema == null) {
        written =
            new InferringConverter(
                    inputs.rereadable(work), options, workers, console.progress(), rejects)
                .write(InputOptions.nameAfter(output), file);
      } else {
        View view = SchemaFile.readView(schema);
        written =
            new Converter(
                    inputs.withColumns(view.history().fields()),
                    view,
                    workers,
                    console.progress(),
                    rejects)
                .writeTo(file.open(view), options);
      }
      written.tally().lines().forEach(console::say);
      rejects.publish().forEach(console::say);
      return written.rows();
    }
  }

  /** The name of a working file would mean nothing to the user. */
  private static TulipException withoutMention(Place file, TulipException failure) {
    String message = String.valueOf(failure.getMessage());
    String mention = file + ": ";
    return message.startsWith(mention)
        ? new TulipException(message.substring(mention.length()))
        : failure;
  }

  /** A file's draft, which is replaced if the conversion starts again. */
  private static final class Attempts implements InferringConverter.Output, Closeable {
    private final Place target;
    private final boolean isPrivate;
    private Draft draft;
    private boolean isUsed;

    Attempts(Place target, boolean isPrivate) throws IOException {
      this.target = target;
      this.isPrivate = isPrivate;
      draft = newDraft();
    }

    @Override
    public OutputStream open(View view) throws IOException {
      Locations.requireHistoryOfPlace(target.toString(), view);
      if (isUsed) {
        draft.close();
        draft = newDraft();
      }
      isUsed = true;
      return draft.out();
    }

    private Draft newDraft() throws IOException {
      Draft fresh = new Draft(target);
      if (isPrivate) {
        fresh.restrictToWriter();
      }
      return fresh;
    }

    @Override
    public void close() throws IOException {
      draft.close();
    }
  }
}
