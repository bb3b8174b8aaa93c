package io.tulip.tables.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PurgesTest {
  @Test
  void thePropertyHasOneVersionOrSeveral() {
    assertThat(Purges.parse("2").versions()).containsExactly(2);
    assertThat(Purges.parse("2").with(10).with(10)).hasToString("2,10");
    assertThat(Purges.parse("2,10").latest()).isEqualTo(10);
    assertThat(List.of(Purges.parse(null), Purges.parse("0"), Purges.parse("soon")))
        .containsOnly(Purges.NONE);
  }

  @Test
  void aRestoredFieldHasLostItsValuesOnlyToAPurgeWhileItWasDropped() throws IOException {
    String[] versions = {"n int", "n int, a int formerly a", "a int"};

    assertThat(log("2,4", versions)).anyMatch(line -> line.endsWith("were purged and are gone"));
    assertThat(log("1,3,4", versions)).anyMatch(line -> line.endsWith("rows show their values"));
  }

  @Test
  void theLogDoesNotOfferValuesThatWerePurgedLater() throws IOException {
    assertThat(log("0", "n int", "n int, a int")).anyMatch(line -> line.contains("bring back"));
    assertThat(log("3", "n int", "n int, a int")).noneMatch(line -> line.contains("bring back"));
  }

  private static List<String> log(String purged, String... laterVersions) throws IOException {
    History history = Evolution.start(LoggingSchema.parse("t { n int, a int }"));
    for (String fields : laterVersions) {
      history = Evolution.LOSSY.apply(history, LoggingSchema.parse("t {" + fields + "}"));
    }
    return VersionLog.of(history, history::upTo, Purges.parse(purged));
  }
}
