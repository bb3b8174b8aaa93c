package io.tulip.cli.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** The texts have the shapes that Hive 4.1 gives. */
class RootCauseTest {
  private static final String FAILED = "Error while compiling statement: FAILED: ";
  private static final String DDL_FAILED =
      FAILED + "Execution Error, return code 40000 from org.apache.hadoop.hive.ql.ddl.DDLTask. ";
  private static final String TULIP = "io.tulip.core.TulipException: ";

  @Test
  void prefersTheCompilersVerdictToItsCauses() {
    var failure =
        new SQLException(
            FAILED + "SemanticException [Error 10001]: Line 1:14 Table not found 't'; Query ID: q",
            new IOException("hive.default.t"));
    assertThat(RootCause.message(failure)).isEqualTo("Line 1:14 Table not found 't'");
  }

  @Test
  void unwrapsTheMetastoresExceptions() {
    assertThat(messageOf(DDL_FAILED + "AlreadyExistsException(message:Table t (old) exists)"))
        .isEqualTo("Table t (old) exists");
  }

  @Test
  void joinsTheLinesOfAMessage() {
    assertThat(messageOf(DDL_FAILED + "Unable to alter table. These columns differ :\ns"))
        .isEqualTo("Unable to alter table. These columns differ : s");
  }

  @Test
  void takesTheLastCauseOfTezsFirstTrace() {
    assertThat(messageOf(tezFailure("java.lang.NumberFormatException: For input string: \"x\"")))
        .isEqualTo("NumberFormatException: For input string: \"x\"");
  }

  @Test
  void prefersTulipsMessageToItsCause() {
    String causes =
        TULIP + "a.tulip is cut (at 7)\n\tat A.b(A.java:1)\nCaused by: java.io.EOFException";
    assertThat(messageOf(tezFailure(causes))).isEqualTo("a.tulip is cut (at 7)");
  }

  @Test
  void findsTulipsMessageInsideTheMetastores() {
    assertThat(messageOf(DDL_FAILED + "MetaException(message:" + TULIP + "not decimal(9,2))"))
        .isEqualTo("not decimal(9,2)");
  }

  @Test
  void followsAMessageToTheEmbeddedServersException() {
    String message = DDL_FAILED + "Error caching reduce.xml; Query ID: followed";
    ServerFailures.record(new SQLException(message, new IOException("No space left on device")));
    assertThat(RootCause.message(new SQLException(message))).isEqualTo("No space left on device");
  }

  @Test
  void namesAnExceptionWhoseMessageIsNotEnough() {
    assertThat(RootCause.message(new AccessDeniedException("/data")))
        .isEqualTo("AccessDeniedException: /data");
    assertThat(RootCause.message(new SQLException("failed", new NullPointerException())))
        .isEqualTo("NullPointerException");
  }

  @Test
  void survivesACircleOfCauses() {
    var inner = new IOException("inner");
    var outer = new IOException("outer", inner);
    inner.initCause(outer);
    assertThat(RootCause.message(outer)).isEqualTo("inner");
  }

  private static String messageOf(String text) {
    return RootCause.message(new SQLException(text + "; Query ID: user_2024_3efa"));
  }

  private static String tezFailure(String causes) {
    return FAILED
        + """
        Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.tez.TezTask. \
        Vertex failed, diagnostics=[TaskAttempt 0 failed, info=[attempt_0:\
        java.lang.RuntimeException: Hive Runtime Error while processing row
        \tat org.apache.Task.run(Task.java:1)
        Caused by: %s
        \tat org.apache.Row.read(Row.java:2)
        \t... 18 more
        ], TaskAttempt 1 killed, info=[java.lang.RuntimeException: killed
        Caused by: java.lang.InterruptedException: sleep interrupted
        ]]DAG did not succeed due to VERTEX_FAILURE."""
            .formatted(causes);
  }
}
