package io.tulip.benchmarks.race;

import io.tulip.benchmarks.data.DataSet;
import io.tulip.benchmarks.format.Entrant;
import java.io.File;
import java.util.List;
import java.util.function.Function;

/** One format in one race on one course, in a form that a command line carries to another JVM. */
record Entry(TimedRace<?> race, Course course, String format, long expected) {
  static Entry parse(String[] arguments) {
    TimedRace<?> race = (TimedRace<?>) find(Race.all(), Race::name, arguments[0]);
    DataSet data = find(race.dataSets(), DataSet::name, arguments[1]);
    return new Entry(
        race,
        new Course(data, Integer.parseInt(arguments[2]), new File(arguments[3])),
        arguments[4],
        Long.parseLong(arguments[5]));
  }

  List<String> arguments() {
    return List.of(
        race.name(),
        course.data().name(),
        Integer.toString(course.rowCount()),
        course.directory().getPath(),
        format,
        Long.toString(expected));
  }

  String name() {
    return String.join("-", race.name(), course.data().name(), format);
  }

  TimedRace.Lap lap() throws Exception {
    return lapOf(race);
  }

  private <F extends Entrant> TimedRace.Lap lapOf(TimedRace<F> typed) throws Exception {
    return typed.lap(course, find(typed.formats(), Entrant::name, format));
  }

  private static <T> T find(List<T> all, Function<T, String> nameOf, String name) {
    return all.stream().filter(one -> nameOf.apply(one).equals(name)).findFirst().orElseThrow();
  }
}
