package io.tulip.core.storage;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A path on this machine. */
record LocalPlace(Path path) implements Place {
  @Override
  public String name() {
    return String.valueOf(path.getFileName());
  }

  @Override
  public Place child(String name) {
    return new LocalPlace(path.resolve(name));
  }

  @Override
  public Place sibling(String name) {
    return new LocalPlace(path.resolveSibling(name));
  }

  @Override
  public Optional<Place> parent() throws IOException {
    return Optional.ofNullable(path.toRealPath().getParent()).map(LocalPlace::new);
  }

  @Override
  public boolean exists() {
    return Files.exists(path);
  }

  @Override
  public boolean isDirectory() {
    return Files.isDirectory(path);
  }

  @Override
  public boolean isRegularFile() {
    return Files.isRegularFile(path);
  }

  @Override
  public boolean isLink() {
    return Files.isSymbolicLink(path);
  }

  @Override
  public Access access() throws IOException {
    PosixFileAttributes file = Files.readAttributes(path, PosixFileAttributes.class);
    return new Access(
        file.owner().getName(),
        file.group().getName(),
        PosixFilePermissions.toString(file.permissions()));
  }

  @Override
  public void setMode(String mode) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  @Override
  public void setOwner(String owner, String group) throws IOException {
    PosixFileAttributeView file = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    UserPrincipalLookupService names = path.getFileSystem().getUserPrincipalLookupService();
    file.setGroup(names.lookupPrincipalByGroupName(group));
    file.setOwner(names.lookupPrincipalByName(owner));
  }

  @Override
  public long length() throws IOException {
    return Files.size(path);
  }

  @Override
  public Optional<FileStamp> stamp() throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return Optional.of(new FileStamp(file.size(), file.lastModifiedTime().toMillis(), name()));
    } catch (NoSuchFileException missing) {
      return Optional.empty();
    }
  }

  @Override
  public List<Place> list() throws IOException {
    try (Stream<Path> entries = Files.list(path)) {
      return entries.sorted().<Place>map(LocalPlace::new).toList();
    } catch (NoSuchFileException missing) {
      return List.of();
    }
  }

  // The streams of java.io, unlike those of java.nio, work on pipes and say why a file won't open.
  @Override
  public InputStream read() throws IOException {
    return isOnDisk() ? new FileInputStream(path.toFile()) : Files.newInputStream(path);
  }

  @Override
  public Input openInput() throws IOException {
    try {
      return LocalInput.open(path);
    } catch (FileNotFoundException e) {
      throw exists() ? e : FileStamp.gone(toString());
    }
  }

  @Override
  public OutputStream create() throws IOException {
    Path directory = directory();
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    if (!isOnDisk()) {
      return Files.newOutputStream(path);
    }
    var file = new FileOutputStream(path.toFile());
    return new BufferedOutputStream(file) {
      @Override
      public void close() throws IOException {
        if (file.getFD().valid()) {
          try (file) {
            flush();
            file.getFD().sync();
          }
        }
      }
    };
  }

  @Override
  public void renameTo(String name) throws IOException {
    Path target = path.resolveSibling(name);
    deleteChecksumOf(target);
    Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    deleteChecksumOf(path);
    // The new name must outlast a power cut before anything is deleted on the strength of it.
    Directories.sync(directory());
  }

  @Override
  public boolean renameIfAbsent(String name) throws IOException {
    try {
      return claim(name);
    } catch (UnsupportedOperationException withoutLinks) {
      boolean isFree = !sibling(name).exists();
      if (isFree) {
        renameTo(name);
      }
      return isFree;
    }
  }

  /** Only a link takes a name in the same step in which it finds it free. */
  @Override
  public boolean claim(String name) throws IOException {
    Path target = path.resolveSibling(name);
    try {
      Files.createLink(target, path);
    } catch (FileAlreadyExistsException taken) {
      return false;
    } catch (UnsupportedOperationException | FileSystemException e) {
      throw new UnsupportedOperationException(Files.getFileStore(path).type(), e);
    }
    deleteChecksumOf(target);
    delete();
    Directories.sync(directory());
    return true;
  }

  @Override
  public void moveTo(Place target) throws IOException {
    if (target instanceof LocalPlace local) {
      Files.createDirectories(local.directory());
      Files.move(path, local.path);
      Directories.sync(local.directory());
    } else {
      Place.super.moveTo(target);
    }
  }

  @Override
  public boolean renamesAtomically() {
    return true;
  }

  @Override
  public void delete() throws IOException {
    Files.deleteIfExists(path);
    deleteChecksumOf(path);
  }

  @Override
  public String toString() {
    return path.toString();
  }

  /** Hadoop would check the next file of this name against it. */
  private static void deleteChecksumOf(Path file) throws IOException {
    Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
  }

  /** False inside a jar, for example, which java.io cannot open. */
  private boolean isOnDisk() {
    return path.getFileSystem().equals(FileSystems.getDefault());
  }

  private Path directory() {
    return requireNonNull(path.toAbsolutePath().getParent());
  }
}
