package io.tulip.core.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.plan.Projection;
import io.tulip.core.plan.Skipped;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Input;
import io.tulip.core.testing.MemoryFile;
import io.tulip.core.testing.Schemas;
import io.tulip.core.testing.Seeds;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  private static final int BLOCKS = 40;

  private final View view = Schemas.view(1, "1: a bigint, 2: between binary, 3: z bigint");
  private final Input file = Input.of("file", write());
  private int reads;

  @Test
  void aNarrowScanReadsADirectoryAndItsChunksForEachBlock() throws IOException {
    assertThat(sumOfEnds(counted())).isEqualTo((BLOCKS - 1L) * BLOCKS);
    assertThat(reads).isBetween(3 * BLOCKS, 3 * BLOCKS + 2);
  }

  @Test
  void readingAheadTakesARoundTripForEachEightMebibytes() throws IOException {
    assertThat(sumOfEnds(new ReadAhead(counted()))).isEqualTo((BLOCKS - 1L) * BLOCKS);
    assertThat(file.length()).isBetween(16L << 20, 24L << 20);
    assertThat(reads).isEqualTo(3 + 3);
  }

  private byte[] write() {
    Random random = Seeds.random();
    List<byte[]> rows = new ArrayList<>();
    for (long i = 0; i < BLOCKS; i++) {
      byte[] noise = new byte[500_000];
      random.nextBytes(noise);
      WireBuffer row = new WireBuffer();
      row.writeField(0, 1, Wire.I64);
      row.writeI64(i);
      row.writeField(1, 2, Wire.BINARY);
      row.writeBinary(noise);
      row.writeField(2, 3, Wire.I64);
      row.writeI64(i);
      row.writeStop();
      rows.add(row.toByteArray());
    }
    return MemoryFile.write(view, 1, rows).bytes();
  }

  private long sumOfEnds(Input input) throws IOException {
    Projection ends = Projection.of(List.of(List.of("a"), List.of("z")));
    long sum = 0;
    try (Scan scan =
        new Scan(
            TulipFile.open(input),
            new Scan.Request(0, Long.MAX_VALUE, ends, Filter.ANY, false, Skipped.IGNORED))) {
      scan.bind(view);
      while (scan.next() > 0) {
        sum += scan.batch().scalar(0).values[0] + scan.batch().scalar(2).values[0];
      }
    }
    return sum;
  }

  private Input counted() {
    return new Input() {
      @Override
      public String name() {
        return file.name();
      }

      @Override
      public long length() {
        return file.length();
      }

      @Override
      public void read(long position, byte[] into, int offset, int length) throws IOException {
        reads++;
        file.read(position, into, offset, length);
      }

      @Override
      public void close() {}
    };
  }
}
