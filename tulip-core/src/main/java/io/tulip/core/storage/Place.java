package io.tulip.core.storage;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A path on any file system, where there may be a file, a directory or nothing. */
@Internal
public interface Place extends ReadablePlace {
  static Place local(Path path) {
    return new LocalPlace(path);
  }

  /** The last part of the path. {@code toString} gives all of it. */
  String name();

  @Override
  Place child(String name);

  Place sibling(String name);

  /** The directory that really holds this, which must exist; empty at the root. */
  Optional<Place> parent() throws IOException;

  /** False if each request waits for another machine. */
  default boolean isLocal() {
    return true;
  }

  boolean isDirectory() throws IOException;

  /** False for a pipe or a device, which can be read only once. */
  boolean isRegularFile() throws IOException;

  boolean isLink() throws IOException;

  Access access() throws IOException;

  void setMode(String mode) throws IOException;

  void setOwner(String owner, String group) throws IOException;

  /** Replaces the entries of {@link Access#acl}. Call it before {@link #setMode}. */
  default void setAcl(String acl) throws IOException {}

  long length() throws IOException;

  /** A directory's entries in order of name, hidden ones too; none if it is missing. */
  List<Place> list() throws IOException;

  Input openInput() throws IOException;

  /** Makes missing directories too. The bytes are on disk once the stream is closed. */
  OutputStream create() throws IOException;

  /** Renames the file, in place of any sibling of that name. Fails if that is not one step. */
  void renameTo(String name) throws IOException;

  /** Returns false, and changes nothing, if there is a sibling of that name. */
  boolean renameIfAbsent(String name) throws IOException;

  /**
   * As {@link #renameIfAbsent}, and of processes that race for the name exactly one succeeds.
   *
   * @throws UnsupportedOperationException with the file system's kind, if it cannot promise that
   */
  boolean claim(String name) throws IOException;

  /** Moves the file to a name that is not in use, in any directory, which it makes if need be. */
  default void moveTo(Place target) throws IOException {
    try (InputStream in = read()) {
      if (target.isOnObjectStore()) {
        // Closing a plain stream after a failed read would upload what it had.
        try (Draft upload = Draft.leavingOthers(target)) {
          in.transferTo(upload.out());
          upload.publish();
        }
      } else {
        try (OutputStream out = target.create()) {
          in.transferTo(out);
        }
      }
    }
    delete();
  }

  /** False on an object store, where a rename is a copy and a deletion. */
  boolean renamesAtomically() throws IOException;

  /** There a request costs more than its bytes, so files are written in stripes. */
  default boolean isOnObjectStore() throws IOException {
    return !renamesAtomically();
  }

  /** Empty unless it is on an object store. */
  default Optional<StoreObject> asObject() throws IOException {
    return Optional.empty();
  }

  /** Of a directory: whether it is on an object store that cannot {@link StoreObject#claim}. */
  default boolean lacksClaims() throws IOException {
    Optional<StoreObject> any = child("any").asObject();
    return any.isPresent() && !any.get().canClaim();
  }

  /** Fails if it {@link #lacksClaims}. {@code purpose} follows the word "safely". */
  default void requireClaims(String purpose) throws IOException {
    if (lacksClaims()) {
      throw new TulipException(
              "this store has no conditional writes, so Tulip cannot safely " + purpose)
          .withRemedy("Use an S3 that has them, through the S3A of Hadoop 3.4.2 or later")
          .in(toString());
    }
  }

  /** Does nothing if there is no such file. */
  void delete() throws IOException;

  /** Deletes a file, or a directory with all that is in it. */
  default void deleteWhole() throws IOException {
    if (isDirectory() && !isLink()) {
      for (Place inner : list()) {
        inner.deleteWhole();
      }
    }
    delete();
  }

  /** For a file that was listed. */
  default FileStamp requireStamp() throws IOException {
    return stamp().orElseThrow(() -> FileStamp.gone(toString()));
  }

  /** Whether Hive and Hadoop pass over this name. */
  default boolean isHidden() {
    return ReadablePlace.isHidden(name());
  }
}
