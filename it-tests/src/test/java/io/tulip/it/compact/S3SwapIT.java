package io.tulip.it.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.compact.LiveFiles;
import io.tulip.core.storage.Parallel;
import io.tulip.core.storage.Place;
import io.tulip.core.testing.Seeds;
import io.tulip.hadoop.Locations;
import io.tulip.it.data.NumberFiles;
import io.tulip.it.data.Steps;
import io.tulip.it.s3.FaultyLink.Fault;
import io.tulip.it.s3.S3Server;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class S3SwapIT extends SwapContract {
  private static final Queue<Place> AGED = new ArrayDeque<>();
  private static S3Server s3;
  private static String bucket;

  @BeforeAll
  static void start() throws Exception {
    s3 = S3Server.get();
    bucket = s3.newBucket();
  }

  @AfterEach
  void mendTheLink() {
    s3.link.reset();
  }

  @Override
  String root() {
    return bucket + "/tables";
  }

  /** The store's dates are in seconds, and these runs skip the pause that lets one pass. */
  @Override
  Place filled() throws IOException {
    if (AGED.isEmpty()) {
      AGED.addAll(
          Parallel.map(8, Collections.nCopies(24, ""), unused -> NumberFiles.fill(newDirectory())));
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1_100));
    }
    return AGED.remove();
  }

  @Override
  void age(Path file) {}

  @Test
  void aServerWithoutConditionalDeletesTakesOnlyFilesWhoseNamesAreNeverUsedAgain()
      throws Exception {
    Place store = Locations.place(s3.newBucket());
    Place hives = NumberFiles.fill(store.child("hive"));
    Place sparks = store.child("spark");
    for (int number : ALL) {
      NumberFiles.write(sparks.child("part-00000-" + UUID.randomUUID() + ".tulip"), number);
    }
    s3.link.policy = request -> request.startsWith("DELETE") ? Fault.UNCONDITIONAL : Fault.NONE;

    for (Steps.Run run : List.<Steps.Run>of(NumberFiles::compact, SwapContract::deleteTwo)) {
      assertThatThrownBy(() -> run.in(hives))
          .hasMessageContainingAll(hives + "/000000_0", "no conditional deletes");
      run.in(sparks);
    }

    assertThat(NumberFiles.names(hives))
        .containsExactly("000000_0", "000000_0_copy_1", "000000_0_copy_2");
    assertTwoIsGone(sparks);
    assertThat(LiveFiles.under(sparks)).hasSize(1);
  }

  @Test
  void aNewFileIsUploadedOnceAndCopiedOnlyByItsCommit() throws Exception {
    Place directory = filled();
    List<String> writes = new CopyOnWriteArrayList<>();
    s3.link.policy =
        request -> {
          if (request.matches("(?s)PUT \\S*(/\\.?pending-|/000000_0_compact-).*")) {
            writes.add(request);
          }
          return Fault.NONE;
        };

    NumberFiles.compact(directory);

    assertThat(writes)
        .satisfiesExactly(
            upload -> assertThat(upload).doesNotContainIgnoringCase("copy-source"),
            commit -> assertThat(commit).containsIgnoringCase("copy-source"));
    assertMerged(directory);
  }

  @Test
  void runsThatRaceOverABadLinkLeaveEachRowOnce() throws Exception {
    for (int round = 0; round < 3; round++) {
      Place directory = filled();
      s3.link.spoilOneIn(25, Seeds.random());
      Parallel.map(
          3,
          List.<Steps.Run>of(NumberFiles::compact, SwapContract::deleteTwo, NumberFiles::compact),
          run -> {
            run.in(directory);
            return run;
          });
      assertThat(s3.link.faults).hasPositiveValue();
      s3.link.reset();
      assertTwoIsGone(directory);
    }
  }
}
