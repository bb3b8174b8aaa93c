package io.tulip.core.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.core.testing.Seeds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DirectorySchemaTest {
  private static final History V1 = History.parse("t #0000000a v1 { 1: a int }");
  private static final History V2 = History.parse("t #0000000a v2 { 1: a int, 2: b int since 2 }");

  @Test
  void theHighestVersionWinsOverAnyColumnList() {
    assertThat(of(View.of(V2), list("1: a int, 2: x int, 3: y int"), View.of(V1)).view())
        .contains(View.of(V2));
    assertThat(of().view()).isEmpty();
  }

  @Test
  void columnListsAreJoinedAlikeInAnyOrder() {
    List<View> lists =
        new ArrayList<>(
            List.of(
                list("1: id int, 2: extra string"),
                list("1: ID bigint"),
                list("1: s array<struct<1: x int>>, 2: id int"),
                list("1: s array<struct<1: y date, 2: x smallint>>")));
    Random random = Seeds.random();
    for (int i = 0; i < 20; i++) {
      Collections.shuffle(lists, random);
      assertThat(of(lists.toArray(View[]::new)).view())
          .contains(list("1: id bigint, 2: extra string, 3: s array<struct<1: x int, 2: y date>>"));
    }
  }

  @Test
  void typesThatDoNotHoldEachOtherAreAnError() {
    assertThatThrownBy(of(list("1: n bigint"), list("1: n double"))::view)
        .hasMessageStartingWith("file1: column n is double here, but bigint in the other files");
  }

  @Test
  void aForkIsAnErrorThatNamesBothFiles() {
    History fork = History.parse("t #0000000a v2 { 1: a int, 2: c int since 2 }");
    assertThatThrownBy(of(View.of(V2), View.of(V1), View.of(fork))::view)
        .hasMessageContainingAll("different schemas", "file0", "file2");
  }

  @Test
  void aHistoryWithoutALineageDoesNotJoinTwoLineages() {
    History bare = History.parse("t v2 { 1: a int, 2: b int since 2 }");
    History other = History.parse("t #0000000b v1 { 1: a int }");
    assertThatThrownBy(of(View.of(V1), View.of(bare), View.of(other))::view)
        .hasMessageContaining("the lineages differ");
  }

  @Test
  void aNoteCountsOnlyIfItContinuesTheFiles() {
    History other = History.parse("t #0000000b v3 { 1: a int }");
    assertThat(of(View.of(V1)).view(List.of(other, V2))).contains(View.of(V2));
    assertThat(of(View.of(V2)).view(List.of(other, V1))).contains(View.of(V2));
    assertThat(of(list("1: a int")).view(List.of(V2))).contains(View.of(V2));
  }

  private static DirectorySchema of(View... writers) {
    DirectorySchema schema = new DirectorySchema();
    for (int i = 0; i < writers.length; i++) {
      schema.add("file" + i, writers[i]);
    }
    return schema;
  }

  private static View list(String fields) {
    return View.byName("columns", History.parse("columns v1 {" + fields + "}").columns());
  }
}
