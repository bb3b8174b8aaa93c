package io.tulip.it.trino;

import static io.tulip.it.trino.Engines.trino;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What docker/trino.yaml promises that Compose's own {@code config} does not check. */
class DockerIT {
  private static final Path DOCKER = Engines.ROOT.resolve("docker");

  @Test
  void itRunsTheTrinoThatIsTestedOnLoopbackWithWhatTheBuildHasMade() throws Exception {
    String compose = Files.readString(DOCKER.resolve("trino.yaml"));

    assertThat(compose)
        .contains(
            "image: trinodb/trino:" + trino("SELECT version()").get(0),
            "- \"127.0.0.1:8080:8080\"");
    assertThat(Pattern.compile("source: (.*)").matcher(compose).results())
        .isNotEmpty()
        .allSatisfy(source -> assertThat(DOCKER.resolve(source.group(1))).exists());
  }

  @Test
  void itsCatalogStarts() throws Exception {
    Map<String, String> settings = new HashMap<>();
    Files.readAllLines(DOCKER.resolve("conf/tulip.properties"))
        .forEach(line -> settings.put(line.split("=")[0], line.split("=")[1]));
    assertThat(settings.remove("hive.metastore.uri")).isEqualTo("thrift://metastore:9083");

    Engines.createCatalog("docker", settings.remove("connector.name"), settings);

    assertThat(trino("SHOW SCHEMAS FROM docker")).contains("default");
  }
}
