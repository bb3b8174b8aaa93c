package io.tulip.core.storage;

import io.tulip.core.Internal;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;

/** Directories on a mounted disk. */
@Internal
public final class Directories {
  private Directories() {}

  /** Makes the names that were created or changed in a directory outlast a power cut. */
  public static void sync(Path directory) throws IOException {
    // Unlike a FileChannel, this one works on a thread that has been interrupted.
    try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory)) {
      channel.force(true);
    } catch (AccessDeniedException windows) {
      // Windows cannot open a directory, and journals its entries anyway.
    }
  }
}
