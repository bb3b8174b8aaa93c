package io.tulip.cli;

import io.tulip.core.repository.Repository;
import io.tulip.core.schema.History;
import io.tulip.hadoop.Locations;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --repo} of a command that needs one. */
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class RepositoryOption {
  @Option(
      names = "--repo",
      paramLabel = "DIR",
      required = true,
      description = "The schema repository: a directory, or a Hadoop URI.")
  private String location;

  Repository open() throws IOException {
    return Locations.repository(location);
  }

  /** The newest version if none is given. */
  History history(String name, @Nullable Integer version) throws IOException {
    return version == null ? open().newest(name) : open().version(name, version);
  }
}
