package io.tulip.it.hive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.core.schema.History;
import io.tulip.inputformat.TulipInputFormat;
import io.tulip.serde.TulipSerDe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BundleIT {
  private static final String BUNDLE =
      "tulip-bundle-" + System.getProperty("tulip.version") + ".jar";

  @ParameterizedTest
  @ValueSource(classes = {History.class, TulipSerDe.class, TulipInputFormat.class})
  void isTheOnlySourceOfTulipsClasses(Class<?> type) throws IOException {
    String resource = type.getName().replace('.', '/') + ".class";

    assertThat(Collections.list(type.getClassLoader().getResources(resource)))
        .singleElement()
        .asString()
        .endsWith(BUNDLE + "!/" + resource);
  }

  @Test
  void holdsNothingThatCouldClashWithAnEnginesLibraries() throws IOException {
    Path bundle = Path.of(System.getProperty("tulip.root"), "tulip-bundle", "target", BUNDLE);

    try (var jar = new JarFile(bundle.toFile())) {
      List<JarEntry> classes =
          jar.stream().filter(entry -> entry.getName().endsWith(".class")).toList();
      assertThat(classes).isNotEmpty();
      for (JarEntry entry : classes) {
        assertThat(entry.getName()).startsWith("io/tulip/");
        assertThat(new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1))
            .as(entry.getName())
            .doesNotContain("org/apache/thrift", "com/fasterxml");
      }
    }
  }
}
