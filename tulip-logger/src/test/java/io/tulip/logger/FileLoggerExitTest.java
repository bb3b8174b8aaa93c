package io.tulip.logger;

import static io.tulip.logger.LogDirectory.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.logger.LogDirectory.Hit;
import io.tulip.logger.file.Recovery;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs, ended by real signals. */
@Timeout(60)
class FileLoggerExitTest {
  private static final Duration LOSS_WINDOW = Duration.ofSeconds(1);

  private final LogDirectory directory;
  private final List<Application> started = new ArrayList<>();

  FileLoggerExitTest(@TempDir Path path) {
    directory = new LogDirectory(path);
  }

  @AfterEach
  void endThem() {
    started.forEach(Application::close);
  }

  @Test
  void aReturnFromMainLosesNothing() throws IOException {
    start().run("open", "log 60000").returnFromMain();

    assertHoldsOnly(60_000);
  }

  @Test
  void sigtermLosesNothingThoughTheApplicationsHookStillLogs() throws IOException {
    start().run("open", "log 60000", "hook log 5, close").sigterm();

    assertHoldsOnly(60_005);
  }

  @Test
  void rowsOfAHookThatNeverClosesWaitForTheNextLogger() throws IOException {
    start().run("open", "log 60000", "hook log 5, open, log 2").sigterm();
    assertThat(directory.visibleStatuses()).isEqualTo(upTo(60_000));

    directory.open().close();
    assertHoldsOnly(60_007);
  }

  @Test
  void afterSigkillTheRowsComeBackOnceThoughRecoveryIsKilledAndThenRaced() throws Exception {
    Application victim = start().run("open", "log 500003");
    Application killedInRecovery = start().run("wait");
    List<Application> rivals = List.of(start().run("wait"), start().run("wait"));
    Thread.sleep(LOSS_WINDOW.toMillis());
    victim.sigkill();

    killedInRecovery.begin("open");
    while (directory.hidden().size() < 3) {
      Thread.sleep(1);
    }
    killedInRecovery.sigkill();
    assertThat(directory.visible()).isEmpty();

    for (Application rival : rivals) {
      rival.begin("open");
    }
    for (Application rival : rivals) {
      rival.awaitDone();
    }
    assertHoldsOnly(500_003);
  }

  @Test
  void aLoggerInAnotherProcessIsLeftAloneEvenIfItsApplicationDropsTheLock() throws IOException {
    Application other = start().run("open", "log 3");
    directory.open().close();
    other.run("read .journal");
    directory.open().close();
    assertThat(directory.visible()).isEmpty();

    other.run("log 3", "close");
    assertHoldsOnly(6);
  }

  @Test
  void aLoggerInThisJvmIsLeftAloneAndKeepsItsLock() throws Exception {
    try (RowLogger<Hit> logger = directory.open()) {
      logger.log(new Hit(0, "ann"));
      directory.open().close();
      recoverFromAnotherClassLoader();
      start().run("open", "probe");
      assertThat(directory.visible()).isEmpty();
      logger.log(new Hit(1, "ann"));
    }

    assertHoldsOnly(2);
  }

  private void recoverFromAnotherClassLoader() throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, 0)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    try (var loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      loader
          .loadClass(Recovery.class.getName())
          .getMethod("recoverAll", Path.class, Duration.class)
          .invoke(null, directory.path(), Duration.ofHours(1));
    }
  }

  private Application start() throws IOException {
    Application application = new Application(directory);
    started.add(application);
    return application;
  }

  private void assertHoldsOnly(int rows) throws IOException {
    assertThat(directory.visibleStatuses()).isEqualTo(upTo(rows));
    assertThat(directory.hidden()).isEmpty();
  }
}
