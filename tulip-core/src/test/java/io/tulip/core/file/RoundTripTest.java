package io.tulip.core.file;

import static io.tulip.core.testing.Schemas.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.Limits;
import io.tulip.core.plan.Projection;
import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import io.tulip.core.testing.MemoryFile;
import io.tulip.core.testing.OracleReader;
import io.tulip.core.testing.OracleWriter;
import io.tulip.core.testing.RandomThrift;
import io.tulip.core.testing.RandomTypes;
import io.tulip.core.testing.RandomValues;
import io.tulip.core.testing.SkipCounts;
import io.tulip.core.testing.Values;
import io.tulip.core.vector.ContainerVector;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RoundTripTest {
  @Property(tries = 40, seed = "1")
  void columnsMayBeAskedForInAnyOrderAndInAnyBatches(@ForAll long seed) {
    Random random = new Random(seed);
    View view = View.of(new RandomTypes(random).history(3));
    List<List<Object>> rows = new RandomValues(random).rows(view.columns(), 4_200);
    int blockRows = List.of(300, 1_025, 3_100, Limits.MAX_BLOCK_ROWS).get(random.nextInt(4));
    MemoryFile file =
        MemoryFile.write(view, blockRows, OracleWriter.writeAll(view.columns(), rows));
    Projection projection = random.nextBoolean() ? Projection.ALL : Projection.of(List.of());
    List<Object> left = new ArrayList<>(rows);
    file.forEachBatch(
        view,
        new Scan.Request(0, Long.MAX_VALUE, projection, Filter.ANY, false, new SkipCounts()),
        batch -> {
          assertSomeParts(view.columns(), batch, left.subList(0, batch.size), random);
          left.subList(0, batch.size).clear();
        });

    assertThat(left).isEmpty();
  }

  @Property(tries = 150, seed = "2")
  void libthriftReadsTheRowsThatAFileGivesBack(@ForAll long seed) {
    Random random = new Random(seed);
    View view = View.of(new RandomTypes(random).history(3));
    List<List<Object>> values = new RandomValues(random).rows(view.columns(), 60);
    List<byte[]> rows = OracleWriter.writeAll(view.columns(), values);

    assertThat(MemoryFile.write(view, 1 + random.nextInt(60), rows).rows())
        .containsExactlyElementsOf(rows)
        .map(row -> OracleReader.read(view.columns(), row))
        .isEqualTo(values);
  }

  @Property(tries = 100, seed = "3")
  void anyThriftComesBackInCanonicalForm(@ForAll long seed) {
    MemoryFile file =
        MemoryFile.write(
            view(1, "1: a int"),
            1 + Math.floorMod(seed, 60),
            new RandomThrift(seed, false).rows(60));

    assertThat(file.rows()).containsExactlyElementsOf(new RandomThrift(seed, true).rows(60));
  }

  @Property(tries = 60, seed = "4")
  void aMalformedRowIsRefusedWholeAndTheWriterGoesOn(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<byte[]> rows = new RandomThrift(seed, true).rows(30);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (TulipWriter writer = new TulipWriter(out, view(1, "1: a int"), 7)) {
      for (byte[] good : rows) {
        byte[] other = rows.get(random.nextInt(rows.size()));
        byte[] bad =
            Arrays.copyOf(
                other, random.nextBoolean() ? other.length + 1 : random.nextInt(other.length));
        assertThatThrownBy(() -> writer.write(bad, 0, bad.length))
            .hasMessageStartingWith("row " + (writer.rows() + 1) + ": malformed at byte");
        writer.write(good, 0, good.length);
      }
    }

    assertThat(new MemoryFile(out.toByteArray()).rows()).containsExactlyElementsOf(rows);
  }

  @Test
  void nanPayloadsComeBack() {
    byte[] row = HexFormat.of().parseHex("17" + "efcdab000000f0ff" + "00");

    assertThat(MemoryFile.write(view(1, "1: d double"), 1, List.of(row)).rows())
        .containsExactly(row);
  }

  /** Decodes only some of the fields, at every depth. */
  private static void assertSomeParts(Type type, Vector vector, List<?> expected, Random random) {
    if (type instanceof StructType struct) {
      List<Integer> order =
          new ArrayList<>(IntStream.range(0, struct.fields().size()).boxed().toList());
      Collections.shuffle(order, random);
      for (int i : order.subList(0, random.nextInt(order.size() + 1))) {
        List<?> values =
            expected.stream()
                .map(fields -> fields == null ? null : ((List<?>) fields).get(i))
                .toList();
        assertSomeParts(
            struct.fields().get(i).type(), ((StructVector) vector).child(i), values, random);
      }
    } else if (type instanceof ArrayType array && random.nextBoolean()) {
      List<?> elements =
          expected.stream()
              .filter(Objects::nonNull)
              .flatMap(list -> ((List<?>) list).stream())
              .toList();
      assertSomeParts(array.element(), ((ContainerVector) vector).child(0), elements, random);
    } else {
      assertThat(IntStream.range(0, vector.size).mapToObj(i -> Values.at(type, vector, i)).toList())
          .isEqualTo(expected);
    }
  }
}
