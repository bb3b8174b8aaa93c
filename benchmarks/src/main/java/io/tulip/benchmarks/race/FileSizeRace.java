package io.tulip.benchmarks.race;

import io.tulip.benchmarks.format.FileFormat;
import java.util.List;

/** The files that the other races write and scan. */
final class FileSizeRace implements SizeRace<FileFormat> {
  @Override
  public String name() {
    return "size";
  }

  @Override
  public String title() {
    return "File size";
  }

  @Override
  public List<FileFormat> formats() {
    return FileFormat.all();
  }

  @Override
  public double bytesPerRow(Course course, FileFormat format) throws Exception {
    return (double) course.file(format).length() / course.rowCount();
  }
}
