package io.tulip.cli.storage;

import io.tulip.core.compact.FileStamp;
import io.tulip.core.compact.Folder;
import io.tulip.core.compact.LiveFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** A directory as the core sees one. */
public record PlaceFolder(Place directory) implements Folder {
  /** The listed files that hold each row once, whatever a compaction is doing. */
  static List<Place> liveFiles(LiveFiles.Listing<Place> listing) throws IOException {
    return new LiveFiles<Place>() {
      @Override
      protected String nameOf(Place file) {
        return file.name();
      }

      @Override
      protected Folder folderOf(Place file) {
        return new PlaceFolder(file.sibling("."));
      }
    }.list(listing);
  }

  @Override
  public Optional<FileStamp> find(String name) throws IOException {
    return directory.child(name).stamp();
  }

  @Override
  public InputStream read(String name) throws IOException {
    return directory.child(name).read();
  }

  @Override
  public String pathOf(String name) {
    return directory.child(name).toString();
  }
}
