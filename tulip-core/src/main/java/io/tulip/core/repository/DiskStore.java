package io.tulip.core.repository;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Directories;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A directory on a mounted disk. A rename would overwrite, so a commit is a hard link. */
record DiskStore(Path root) implements Store {
  @Override
  public List<String> list(String directory) throws IOException {
    try (Stream<Path> files = Files.list(root.resolve(directory))) {
      return files.map(file -> file.getFileName().toString()).toList();
    } catch (NoSuchFileException missing) {
      return List.of();
    }
  }

  @Override
  public byte[] read(String directory, String file) throws IOException {
    return Files.readAllBytes(root.resolve(directory).resolve(file));
  }

  @Override
  public boolean create(String directory, String file, byte[] content) throws IOException {
    Path parent = Files.createDirectories(root.resolve(directory));
    Path draft = parent.resolve("." + file + "." + UUID.randomUUID());
    try {
      Files.write(draft, content, StandardOpenOption.CREATE_NEW);
      try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      return link(draft, parent.resolve(file));
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static boolean link(Path draft, Path target) throws IOException {
    try {
      Files.createLink(target, draft);
    } catch (FileAlreadyExistsException taken) {
      return false;
    } catch (UnsupportedOperationException | FileSystemException e) {
      throw Repository.cannotCommitTo(Files.getFileStore(draft).type(), e);
    }
    // A version that rows were written with must not vanish in a power cut.
    Directories.sync(requireNonNull(target.getParent()));
    return true;
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
