package io.tulip.it.launcher;

import static io.tulip.it.data.Checkout.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.tulip.udf.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What docker/ promises that Compose's own {@code config} does not check. */
class ComposeIT {
  private static final Path DOCKER = ROOT.resolve("docker");
  private static JsonNode compose;

  @BeforeAll
  static void read() throws IOException {
    compose = new YAMLMapper().readTree(DOCKER.resolve("compose.yaml").toFile());
  }

  @Test
  void publishesPortsOnLoopbackOnly() {
    assertThat(compose.findValues("ports").stream().flatMap(JsonNode::valueStream))
        .isNotEmpty()
        .allSatisfy(port -> assertThat(port.asText()).startsWith("127.0.0.1:"));
  }

  @Test
  void mountsOnlyWhatTheBuildHasMade() {
    assertThat(compose.findValuesAsText("source"))
        .isNotEmpty()
        .allSatisfy(source -> assertThat(DOCKER.resolve(source)).exists());
  }

  @Test
  void mountsTheSettingsWhereHiveReadsThem() {
    assertThat(compose.findValuesAsText("target")).contains("/opt/hive/conf/hive-site.xml");
  }

  @Test
  void runsTheHiveThatIsTested() {
    assertThat(compose.findValuesAsText("image"))
        .contains("apache/hive:" + System.getProperty("hive.version"));
  }

  @Test
  void registersEveryFunction() throws IOException {
    assertThat(Files.readAllLines(DOCKER.resolve("conf/functions.sql")))
        .isEqualTo(Functions.registrations().stream().map(sql -> sql + ";").toList());
  }
}
