package io.tulip.benchmarks.race;

import io.tulip.benchmarks.format.FileFormat;
import io.tulip.benchmarks.format.JsonConsumer;
import io.tulip.cli.inspect.RowLines;
import io.tulip.core.file.RowReader;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Place;
import io.tulip.core.wire.WireBuffer;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Converting JSON lines under a known schema, against only parsing them. */
final class JsonRace implements TimedRace<JsonConsumer> {
  @Override
  public String name() {
    return "json";
  }

  @Override
  public String title() {
    return "JSON lines to a file, against parsing alone";
  }

  @Override
  public List<JsonConsumer> formats() {
    return List.of(new JsonConsumer.Tulip(), new JsonConsumer.Parser());
  }

  @Override
  public long rehearse(Course course, JsonConsumer consumer) throws Exception {
    File source = course.file(FileFormat.all().get(0));
    if (!lines(course).exists()) {
      writeLines(source, course);
    }
    long result = lap(course, consumer).run();
    if (consumer instanceof JsonConsumer.Tulip) {
      requireSameRows(source, output(course));
    }
    return result;
  }

  @Override
  public Lap lap(Course course, JsonConsumer consumer) {
    History history = course.data().history();
    return () -> consumer.consume(lines(course), history, output(course));
  }

  /** Logs leave out what they lack, and spelled-out nulls would cost the parser more than Tulip. */
  private static void writeLines(File source, Course course) throws IOException {
    View view = View.of(course.data().history());
    try (OutputStream out = Files.newOutputStream(lines(course).toPath())) {
      new RowLines(out, RowLines.Style.SPARSE, Long.MAX_VALUE, warning -> {})
          .print(open(source), view, view.columns().fields().stream().map(Field::name).toList());
    }
  }

  private static void requireSameRows(File source, File converted) throws IOException {
    WireBuffer expected = WireBuffer.forRow();
    WireBuffer actual = WireBuffer.forRow();
    try (RowReader left = new RowReader(open(source));
        RowReader right = new RowReader(open(converted))) {
      for (boolean more = true; more; ) {
        more = left.next(expected);
        if (right.next(actual) != more
            || !Arrays.equals(expected.toByteArray(), actual.toByteArray())) {
          throw new IllegalStateException(
              "the conversion gave other rows than " + source.getName() + " holds");
        }
      }
    }
  }

  private static TulipFile open(File file) throws IOException {
    return TulipFile.open(Place.local(Path.of(file.getPath())));
  }

  private static File lines(Course course) {
    return new File(course.directory(), course.data().name() + ".jsonl");
  }

  private static File output(Course course) {
    return new File(course.directory(), "converted.tulip");
  }
}
