package io.tulip.logger;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.testing.OracleWriter;
import io.tulip.core.testing.RandomValues;
import io.tulip.core.testing.Reading;
import io.tulip.logger.form.Struct;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;

/** Holds a codec to the core's plan, on rows that libthrift wrote at every version of a schema. */
public final class Agreement {
  private Agreement() {}

  /** Decoding and encoding must change nothing that the reader's version or the newest shows. */
  public static <T> void assertRelaysAsThePlanReads(
      Codec<T> codec, List<History> series, Random random) {
    View reader = View.of(codec.history());
    for (History writer : series) {
      for (List<Object> values : new RandomValues(random).rows(writer.columns(), 4)) {
        byte[] row = OracleWriter.write(writer.columns(), values);
        T value = codec.decode(row);
        byte[] relayed = encodeEvenIfIncomplete(codec, value, writer);

        // With no link to follow, only what the codec itself put under the newest IDs shows.
        assertThat(Reading.BARE.read(View.of(unlinked(codec.history())), relayed))
            .isEqualTo(Reading.BARE.read(reader, row));
        assertThat(Reading.BARE.read(reader, relayed)).isEqualTo(Reading.BARE.read(reader, row));
        if (writer.version() == codec.history().version()) {
          assertThat(relayed).isEqualTo(row);
        } else if (writer.version() > codec.history().version()) {
          assertThat(Reading.BARE.read(View.of(writer), relayed)).isEqualTo(values);
        }
      }
    }
  }

  private static <T> byte[] encodeEvenIfIncomplete(Codec<T> codec, T value, History writer) {
    try {
      return codec.encode(value);
    } catch (TulipException e) {
      assertThat(e).hasMessageContaining("a struct that `formerly` has joined");
      assertThat(writer.version()).isLessThan(codec.history().version());
      ((Struct) value).dropUnknownFields();
      return codec.encode(value);
    }
  }

  private static History unlinked(History history) {
    return History.of("unlinked", OptionalInt.empty(), 1, unlinked(history.columns()));
  }

  private static StructType unlinked(StructType struct) {
    return new StructType(
        struct.fields().stream()
            .map(
                field ->
                    Field.of(field.id(), field.name(), field.type().mapStruct(Agreement::unlinked)))
            .toList());
  }
}
