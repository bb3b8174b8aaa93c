package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tulip.cli.output.Format;
import io.tulip.cli.sql.Script;
import io.tulip.cli.sql.Session;
import io.tulip.tables.hive.HiveSession;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** With polls that never wait, so that some fall between a failure and its reason. */
class FailureReasonsIT {
  @RegisterExtension
  static final TestHive hive = new TestHive(Map.of("hive.server2.long.polling.timeout", "0ms"));

  private static final String FAILS_WHILE_RUNNING = "CREATE DATABASE failurereasonsit";
  private static final int TRIES = 40;

  @Test
  void aScriptIsToldWhyItFailed() throws Exception {
    Script script = Script.parse("setup.sql", FAILS_WHILE_RUNNING);
    try (var session = new Session(hive.connectAgain(), Format.TSV, new StringWriter())) {
      for (int i = 0; i < TRIES; i++) {
        assertThatThrownBy(() -> script.runOn(session)).hasMessageContaining("already exists");
      }
    }
  }

  @Test
  void aTableCommandIsToldWhyItFailed() {
    var session = new HiveSession(hive.connection());
    for (int i = 0; i < TRIES; i++) {
      assertThatThrownBy(() -> session.execute(FAILS_WHILE_RUNNING))
          .hasMessageContaining("already exists");
    }
  }

  @Test
  void aStatementThatNeverRanKeepsTheCompilersReason() {
    assertThat(hive.failure("SELECT n FROM missing")).contains("Table not found");
  }
}
