package io.tulip.ingest.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OrderedTasksTest {
  @Test
  void aHeavyTaskDoesNotStartUntilTheOneBeforeItIsDelivered() throws IOException {
    List<Integer> delivered = new ArrayList<>();
    List<Integer> deliveredAtStart = new ArrayList<>();
    OrderedTasks lane =
        new OrderedTasks(
            task -> {
              deliveredAtStart.add(delivered.size());
              CompletableFuture.runAsync(task);
            },
            100,
            1_000);

    for (int i = 0; i < 5; i++) {
      int number = i;
      lane.submit(600, () -> number, delivered::add);
    }
    lane.drain();

    assertThat(deliveredAtStart).containsExactly(0, 1, 2, 3, 4);
    assertThat(delivered).containsExactly(0, 1, 2, 3, 4);
  }
}
