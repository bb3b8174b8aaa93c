package io.tulip.benchmarks;

import io.tulip.benchmarks.data.DataSet;
import io.tulip.benchmarks.format.FileFormat;
import io.tulip.benchmarks.format.Format;
import io.tulip.benchmarks.hive.FileSink;
import java.io.File;
import java.util.List;
import java.util.function.Function;

/** Writes a data set as a Tulip file, for the Spark races. Its arguments are NAME ROWS FILE. */
public final class Export {
  private Export() {}

  public static void main(String[] arguments) throws Exception {
    DataSet data = named(arguments[0], DataSet.all(), DataSet::name);
    FileFormat tulip = named(Format.BASELINE, FileFormat.all(), Format::name);
    new FileSink(data, tulip, new File(arguments[2]))
        .write(data.rows(Integer.parseInt(arguments[1])));
  }

  private static <T> T named(String name, List<T> all, Function<T, String> nameOf) {
    return all.stream().filter(one -> nameOf.apply(one).equals(name)).findAny().orElseThrow();
  }
}
