package io.tulip.ingest.records;

import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import java.util.List;

/** A way to take one line of a log apart. Immutable. */
interface LineFormat {
  /** The whole line, as the string {@code line}. */
  LineFormat WHOLE =
      new LineFormat() {
        @Override
        public Records.Typing typing() {
          return new Records.Typing(
              Records.Values.TYPED,
              new StructType(List.of(Field.of(0, "line", ScalarType.STRING))));
        }

        @Override
        public List<String> keys() {
          return List.of("line");
        }

        @Override
        public Parser parser(Chunk chunk, Tape tape) {
          int key = tape.hold("line");
          return (start, end) -> tape.addCell(key, start, end - start);
        }
      };

  /** Serves one batch. */
  interface Parser {
    /** Adds a key and a string for each value of a line, or throws a {@link Misfit}. */
    void addFields(int start, int end);
  }

  default Records.Typing typing() {
    return Records.Typing.LOGGED;
  }

  /** Those that the lines do not spell out themselves. */
  List<String> keys();

  Parser parser(Chunk chunk, Tape tape);
}
