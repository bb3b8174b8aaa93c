package io.tulip.core.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.testing.MemoryFile;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.Wire;
import io.tulip.core.wire.WireBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In a heap of 256 MiB, the writers share 64 MiB. */
@Tag("small-heap")
@Timeout(60)
class MemoryShareTest {
  private static final View VIEW = View.of(History.parse("t v1 { 1: n bigint, 2: b binary }"));
  private static final byte[] PADDING = new byte[1_000];
  private static final int ROWS_PER_MIB = 1_000;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Output> outputs = new ArrayList<>();

  /** A writer of numbered rows, on a stream that minds interrupts as HDFS's does. */
  private final class Output extends OutputStream {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final TulipWriter writer;
    boolean full;

    Output() throws IOException {
      writer = new TulipWriter(this, VIEW);
      outputs.add(this);
    }

    @Override
    public void write(int value) throws IOException {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      if (full) {
        throw new IOException("no space left");
      }
      bytes.write(value);
    }

    Output fill(int mebibytes) throws IOException {
      WireBuffer row = new WireBuffer();
      for (int i = 0; i < mebibytes * ROWS_PER_MIB; i++) {
        row.clear();
        row.writeField(0, 1, Wire.I64);
        row.writeI64(writer.rows());
        row.writeField(1, 2, Wire.BINARY);
        row.writeBinary(PADDING);
        row.writeStop();
        writer.write(row.array(), 0, row.size());
      }
      return this;
    }

    /** Checks the rows, and returns how many each block has. */
    List<Integer> finish() throws IOException {
      writer.close();
      MemoryFile file = new MemoryFile(bytes.toByteArray());
      assertThat(
              file.rows().stream()
                  .map(row -> new Cursor(row, 1, row.length - 1).readI32())
                  .toList())
          .isEqualTo(IntStream.range(0, (int) writer.rows()).boxed().toList());
      return file.open().blocks().stream().map(BlockEntry::rows).toList();
    }
  }

  @AfterEach
  void freeThePool() throws IOException {
    threads.shutdown();
    for (Output output : outputs) {
      output.writer.abort();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void idleWritersGiveWaySoThatTheLastHasLargeBlocksToo(boolean onOtherThreads) throws Exception {
    for (int i = 0; i < 10; i++) {
      Output output = new Output();
      if (onOtherThreads) {
        threads.submit(() -> output.fill(12)).get();
      } else {
        output.fill(12);
      }
    }

    for (Output output : outputs) {
      assertThat(output.finish())
          .hasSizeLessThanOrEqualTo(2)
          .first()
          .matches(rows -> rows > 10_000);
    }
  }

  @Test
  void busyWritersOnManyThreadsKeepEveryRowInOrder() throws Exception {
    List<Callable<Output>> tasks = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      Output first = new Output();
      Output second = new Output();
      tasks.add(
          () -> {
            for (int turn = 0; turn < 20; turn++) {
              first.fill(1);
              second.fill(1);
            }
            return first;
          });
    }
    for (Future<Output> task : threads.invokeAll(tasks)) {
      task.get();
    }

    for (Output output : outputs) {
      assertThat(output.writer.rows()).isEqualTo(20 * ROWS_PER_MIB);
      output.writer.close();
    }
    for (Output output : outputs) {
      output.finish();
    }
  }

  @Test
  void aFailureToGiveWayIsTheIdleWritersAlone() throws IOException {
    Output idle = new Output().fill(30);
    idle.full = true;
    new Output().fill(20);

    assertThat(new Output().fill(20).finish()).hasSize(1);
    assertThatThrownBy(() -> idle.fill(1)).hasRootCauseMessage("no space left");
    assertThatThrownBy(idle.writer::close).hasRootCauseMessage("no space left");
  }

  @Test
  void aTaskThatIsInterruptedBreaksNoOtherTasksFile() throws Exception {
    Output idle = new Output().fill(30);
    int headerBytes = idle.bytes.size();
    new Output().fill(20);
    Output killed = new Output();

    threads
        .submit(
            () -> {
              Thread.currentThread().interrupt();
              return killed.fill(20);
            })
        .get();

    assertThat(idle.bytes.size()).isGreaterThan(headerBytes);
    assertThat(idle.fill(1).finish()).containsExactly(30 * ROWS_PER_MIB, ROWS_PER_MIB);
  }
}
