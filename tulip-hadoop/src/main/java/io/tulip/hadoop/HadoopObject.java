package io.tulip.hadoop;

import io.tulip.core.storage.Parallel;
import io.tulip.core.storage.StoreObject;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.VersionInfo;

/** An object in a store that has a Hadoop connector. */
record HadoopObject(FileSystem system, Path path) implements StoreObject {
  // Spelled out, since engines bring Hadoops that are older than these names.
  private static final String ABORTABLE = "fs.capability.outputstream.abortable";
  private static final String IF_ABSENT = "fs.option.create.conditional.overwrite";

  // Those on which S3aDeletes is tested.
  private static final Pattern DELETING_HADOOPS = Pattern.compile("3\\.[45]\\..*");

  private static final int ATTEMPTS = 5;
  private static final Map<FileSystem, Boolean> CLAIMS =
      Collections.synchronizedMap(new WeakHashMap<>());
  private static final Map<FileSystem, Boolean> DELETES_BY_TAG =
      Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public Optional<Upload> upload() throws IOException {
    if (!system.hasPathCapability(path, ABORTABLE)) {
      return Optional.empty();
    }
    FSDataOutputStream stream = system.create(path);
    OutputStream shielded = CloseShieldOutputStream.wrap(stream);
    return Optional.of(
        new Upload() {
          @Override
          public OutputStream out() {
            return shielded;
          }

          @Override
          public void commit() throws IOException {
            stream.close();
          }

          @Override
          public void close() {
            stream.abort();
          }
        });
  }

  @Override
  public boolean canClaim() throws IOException {
    return system.hasPathCapability(path, IF_ABSENT)
        && passes(CLAIMS, probe -> !probe.claim(new byte[] {2}));
  }

  /**
   * If an answer is lost, the connector sends the write again, and is refused by its own first try.
   */
  @Override
  public boolean claim(byte[] content) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        createIfAbsent(content);
        return true;
      } catch (IOException refused) {
        try (InputStream in = system.open(path)) {
          return Arrays.equals(in.readNBytes(content.length + 1), content);
        } catch (FileNotFoundException absent) {
          // S3 also refuses a write while another of the same name is under way.
          if (attempt == ATTEMPTS) {
            throw refused;
          }
        }
      }
    }
  }

  @Override
  public boolean canDeleteByTag() throws IOException {
    return DELETING_HADOOPS.matcher(VersionInfo.getVersion()).matches()
        && canClaim()
        && passes(DELETES_BY_TAG, HadoopObject::goesOnlyByItsOwnTag);
  }

  @Override
  public Optional<String> tag() throws IOException {
    try {
      return system.getFileStatus(path) instanceof EtagSource file
          ? Optional.ofNullable(file.getEtag())
          : Optional.empty();
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  @Override
  public void deleteIfTagged(String tag) throws IOException {
    S3aDeletes.deleteIfTagged(system, path, tag);
  }

  private boolean goesOnlyByItsOwnTag() throws IOException {
    try {
      deleteIfTagged('"' + "0".repeat(32) + '"');
    } catch (LinkageError anotherSdk) {
      return false;
    }
    Optional<String> tag = tag();
    if (tag.isPresent()) {
      deleteIfTagged(tag.get());
    }
    return tag.isPresent() && !system.exists(path);
  }

  /**
   * A server that does not know a condition takes the request without it, so each is tried out
   * once, on a hidden object.
   */
  private boolean passes(
      Map<FileSystem, Boolean> results, Parallel.Request<HadoopObject, Boolean> trial)
      throws IOException {
    Boolean known = results.get(system);
    if (known == null) {
      var probe =
          new HadoopObject(
              system, new Path(path.getParent(), ".probe." + UUID.randomUUID() + ".draft"));
      try {
        known = probe.claim(new byte[] {1}) && trial.apply(probe);
      } finally {
        system.delete(probe.path, false);
      }
      results.put(system, known);
    }
    return known;
  }

  private void createIfAbsent(byte[] content) throws IOException {
    FSDataOutputStreamBuilder<?, ?> file = system.createFile(path);
    try (OutputStream out = file.recursive().overwrite(false).opt(IF_ABSENT, "true").build()) {
      out.write(content);
    }
  }
}
