package io.tulip.it.metastore;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The class paths that other modules of the build have written down. */
public final class Jars {
  static final Path ROOT = Path.of(System.getProperty("tulip.root")).normalize();

  private Jars() {}

  /** The bundle, and then what a module depends on. */
  public static List<String> withBundle(String module) throws IOException {
    String bundle =
        "tulip-bundle/target/tulip-bundle-%s.jar".formatted(System.getProperty("tulip.version"));
    List<String> jars = new ArrayList<>(List.of(ROOT.resolve(bundle).toString()));
    Path listed = ROOT.resolve(module).resolve("target/dependencies.classpath");
    jars.addAll(List.of(Files.readString(listed).strip().split(File.pathSeparator)));
    return jars;
  }
}
