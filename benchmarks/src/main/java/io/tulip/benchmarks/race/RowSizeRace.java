package io.tulip.benchmarks.race;

import io.tulip.benchmarks.format.RowFormat;
import io.tulip.benchmarks.hive.Digests;
import io.tulip.benchmarks.hive.RoundTrip;
import java.util.List;

/** Rows as a SerDe makes them: not compressed, and with nothing between them. */
final class RowSizeRace implements SizeRace<RowFormat> {
  @Override
  public String name() {
    return "rowsize";
  }

  @Override
  public String title() {
    return "Bare row size";
  }

  @Override
  public List<RowFormat> formats() {
    return RowFormat.all();
  }

  @Override
  public double bytesPerRow(Course course, RowFormat format) throws Exception {
    course.checkRoundTrip(format);
    RoundTrip roundTrip = new RoundTrip(course.data(), format, Digests.CHEAP);
    long bytes = 0;
    for (Object row : course.sample()) {
      bytes += roundTrip.encode(row).getLength();
    }
    return (double) bytes / course.sampleSize();
  }
}
