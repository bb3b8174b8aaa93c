package io.tulip.core.storage;

import io.tulip.core.Internal;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.regex.Pattern;

/** What an object store can do for one name, in place of the renames that it lacks. */
@Internal
public interface StoreObject {
  Pattern SCHEMES = Pattern.compile("s3[an]?|gs|abfss?|wasbs?|oss|cosn|obs");

  /** Whether a URI's scheme is that of an object store. */
  static boolean hasScheme(String scheme) {
    return SCHEMES.matcher(scheme).matches();
  }

  /** Bytes on their way to the store. Closing it without a commit abandons them. */
  interface Upload extends Closeable {
    /** Closing this stream commits nothing. */
    OutputStream out();

    /** The object appears whole, in place of any of that name. */
    void commit() throws IOException;
  }

  /** Empty if the store's connector cannot abandon a write. */
  Optional<Upload> upload() throws IOException;

  /** Whether the store lets only one of two racing writers create an object. */
  boolean canClaim() throws IOException;

  /**
   * Creates the object, and returns whether it then has this content. Of writers who race with
   * different contents, exactly one succeeds. It needs {@link #canClaim}.
   */
  boolean claim(byte[] content) throws IOException;

  /** Whether the store can check a {@link #tag} and delete the object in one step. */
  boolean canDeleteByTag() throws IOException;

  /** The store's name for the bytes that the object has now. Empty if there is no such object. */
  Optional<String> tag() throws IOException;

  /** Does nothing if the object has other bytes by now. It needs {@link #canDeleteByTag}. */
  void deleteIfTagged(String tag) throws IOException;
}
