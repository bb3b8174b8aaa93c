package io.tulip.hadoop;

import io.tulip.core.storage.Place;
import java.io.IOException;

/** Keeps Tulip's own directories open to all who may write to the one that they are in. */
public final class SharedDirectories {
  private SharedDirectories() {}

  /**
   * Gives the root's mode to the directories between it and a file that was just made. They have
   * that of their first user's umask, which would lock the others out.
   */
  public static void openUp(Place root, String... names) {
    try {
      String mode = root.access().mode().replace('t', 'x').replace('T', '-');
      Place directory = root;
      for (int i = 0; i < names.length && mode.lastIndexOf('w') > "rw".length(); i++) {
        directory = directory.child(names[i]);
        if (!directory.access().mode().equals(mode)) {
          directory.setMode(mode);
        }
      }
    } catch (IOException | UnsupportedOperationException notOurs) {
      // Its owner has done this, or the file system has no modes.
    }
  }
}
