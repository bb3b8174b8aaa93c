package io.tulip.cli.storage;

import io.tulip.core.file.Input;
import io.tulip.core.repository.Store;
import io.tulip.serde.storage.HadoopInput;
import io.tulip.serde.storage.HadoopStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** A path on any Hadoop file system. */
record HadoopPlace(FileSystem system, Path path) implements Place {
  static Place of(String location) throws IOException {
    Path path = new Path(location);
    return new HadoopPlace(path.getFileSystem(new Configuration()), path);
  }

  static Store store(String location) throws IOException {
    return HadoopStore.at(new Path(location), new Configuration());
  }

  static byte[] readAll(String location) throws IOException {
    try (InputStream in = of(location).read()) {
      return in.readAllBytes();
    }
  }

  @Override
  public String name() {
    return path.getName();
  }

  @Override
  public Place child(String name) {
    return new HadoopPlace(system, resolve(path, name));
  }

  @Override
  public Place sibling(String name) {
    return new HadoopPlace(system, resolve(path.getParent(), name));
  }

  @Override
  public Optional<Place> parent() {
    return Optional.ofNullable(path.getParent()).map(parent -> new HadoopPlace(system, parent));
  }

  @Override
  public boolean exists() throws IOException {
    return system.exists(path);
  }

  @Override
  public boolean isDirectory() throws IOException {
    return exists() && system.getFileStatus(path).isDirectory();
  }

  @Override
  public boolean isRegularFile() throws IOException {
    return exists() && system.getFileStatus(path).isFile();
  }

  /** Hadoop keeps links turned off. */
  @Override
  public boolean isLink() {
    return false;
  }

  @Override
  public Access access() throws IOException {
    FileStatus file = system.getFileStatus(path);
    return new Access(file.getOwner(), file.getGroup(), file.getPermission().toString());
  }

  @Override
  public void setMode(String mode) throws IOException {
    system.setPermission(path, FsPermission.valueOf("-" + mode));
  }

  @Override
  public void setOwner(String owner, String group) throws IOException {
    system.setOwner(path, owner, group);
  }

  @Override
  public long length() throws IOException {
    return system.getFileStatus(path).getLen();
  }

  @Override
  public long modifiedMillis() throws IOException {
    return system.getFileStatus(path).getModificationTime();
  }

  @Override
  public List<Place> list() throws IOException {
    if (!exists()) {
      return List.of();
    }
    return Arrays.stream(system.listStatus(path))
        .sorted()
        .<Place>map(entry -> new HadoopPlace(system, entry.getPath()))
        .toList();
  }

  @Override
  public InputStream read() throws IOException {
    return system.open(path);
  }

  @Override
  public Input openInput() throws IOException {
    return HadoopInput.open(path, system.getConf());
  }

  @Override
  public OutputStream create() throws IOException {
    return system.create(path);
  }

  @Override
  public void renameTo(String name) throws IOException {
    Path target = resolve(path.getParent(), name);
    if (system.rename(path, target)) {
      return;
    }
    // Most of these file systems refuse to rename over a file.
    boolean inTheWay = exists() && system.delete(target, false);
    if (!inTheWay || !system.rename(path, target)) {
      throw new IOException("cannot rename " + path + " to " + target);
    }
  }

  @Override
  public void delete() throws IOException {
    if (!system.delete(path, false) && exists()) {
      throw new IOException("cannot delete " + path);
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }

  /** Without the dot, a name with a colon would be taken for a URI. */
  private static Path resolve(Path directory, String name) {
    return new Path(directory, "./" + name);
  }
}
