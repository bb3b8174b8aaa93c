package io.tulip.benchmarks.race;

import io.tulip.benchmarks.format.RowFormat;
import io.tulip.benchmarks.hive.Checksum;
import io.tulip.benchmarks.hive.Digests;
import io.tulip.benchmarks.hive.RoundTrip;
import java.util.List;

/** From a row to its bytes and back, with every field read. */
final class SerDeRace implements TimedRace<RowFormat> {
  @Override
  public String name() {
    return "serde";
  }

  @Override
  public String title() {
    return "SerDe, serialize plus deserialize";
  }

  @Override
  public List<RowFormat> formats() {
    return RowFormat.all();
  }

  @Override
  public int rowsPerLap(Course course) {
    return course.sampleSize();
  }

  @Override
  public long rehearse(Course course, RowFormat format) throws Exception {
    course.checkRoundTrip(format);
    return Checksum.ofEveryRow().over(course.sample(), Digests.CHEAP.of(course.data().inspector()));
  }

  @Override
  public Lap lap(Course course, RowFormat format) throws Exception {
    RoundTrip roundTrip = new RoundTrip(course.data(), format, Digests.CHEAP);
    List<Object> rows = course.sample();
    return () -> roundTrip.run(rows);
  }
}
