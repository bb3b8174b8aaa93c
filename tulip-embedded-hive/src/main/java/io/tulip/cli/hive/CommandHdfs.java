package io.tulip.cli.hive;

import io.tulip.core.Internal;
import java.io.IOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import javax.security.sasl.SaslException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.security.token.delegation.DelegationTokenIdentifier;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.ipc.StandbyException;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.functional.CallableRaisingIOE;
import org.apache.hadoop.util.functional.InvocationRaisingIOE;

/** HDFS for someone who waits at a terminal: it gives up in seconds, and names path and cause. */
@Internal
public final class CommandHdfs extends DistributedFileSystem {
  /** About 17 seconds of attempts, in which a standby can take over. Hadoop's take minutes. */
  private static final Map<String, Integer> FEWER_RETRIES =
      Map.of(
          "dfs.client.failover.max.attempts", 10,
          "dfs.client.failover.sleep.max.millis", 2_000,
          "ipc.client.connect.timeout", 3_000,
          "ipc.client.connect.max.retries.on.timeouts", 3,
          "ipc.client.connect.max.retries.on.sasl", 1);

  /** Callers try a path's parents, or tidy up, and each would sit through the retries again. */
  private static final Duration OUTAGE = Duration.ofSeconds(5);

  private record Outage(IOException failure, Instant end) {}

  private volatile Outage outage = new Outage(new IOException(), Instant.MIN);

  /** Serves this JVM's {@code hdfs:} paths, unless the cluster names a class of its own. */
  public static void install() {
    String stock = DistributedFileSystem.class.getName();
    if (new Configuration().getTrimmed("fs.hdfs.impl", stock).equals(stock)) {
      Configuration.addDefaultResource("io/tulip/cli/hive/hdfs.xml");
    }
  }

  @Override
  public void initialize(URI uri, Configuration given) throws IOException {
    var conf = new Configuration(given);
    FEWER_RETRIES.forEach(
        (name, value) -> {
          if (!isChosen(name, conf)) {
            conf.setInt(name, value);
          }
        });
    // The embedded Hive's default file system is the disk, yet hdfs:/// means the cluster there
    // too.
    URI cluster = uri.getAuthority() != null ? uri : getDefaultUri(new Configuration());
    if (!getScheme().equals(cluster.getScheme())) {
      throw new IOException(
          uri + ": fs.defaultFS is no HDFS. Name the cluster in the path, or set HADOOP_CONF_DIR");
    }
    FileSystem.setDefaultUri(conf, getScheme() + "://" + cluster.getAuthority());
    try {
      super.initialize(cluster, conf);
    } catch (IllegalArgumentException | IOException e) {
      throw named(uri, e);
    }
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return on(path, () -> super.getFileStatus(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return on(path, () -> super.listStatus(path));
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return on(path, () -> super.open(path, bufferSize));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission mode,
      boolean overwrite,
      int bufferSize,
      short copies,
      long blockSize,
      Progressable progress)
      throws IOException {
    return new NamedOutput(
        path,
        on(
            path,
            () -> super.create(path, mode, overwrite, bufferSize, copies, blockSize, progress)));
  }

  @Override
  public boolean mkdirs(Path path, FsPermission mode) throws IOException {
    return on(path, () -> super.mkdirs(path, mode));
  }

  @Override
  public boolean rename(Path path, Path target) throws IOException {
    return on(target, () -> super.rename(path, target));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return on(path, () -> super.delete(path, recursive));
  }

  /** A query's first request to a secure cluster. */
  @Override
  public Token<DelegationTokenIdentifier> getDelegationToken(String renewer) throws IOException {
    return on(new Path(getUri()), () -> super.getDelegationToken(renewer));
  }

  private <T> T on(Path path, CallableRaisingIOE<T> request) throws IOException {
    if (Instant.now().isBefore(outage.end())) {
      throw named(path, outage.failure());
    }
    try {
      return request.apply();
    } catch (IOException e) {
      // Callers tell the others, such as a missing file, by their classes.
      boolean isNamed =
          isOutage(e) || has(e, AccessControlException.class) || has(e, SaslException.class);
      throw isNamed ? noted(path, e) : e;
    }
  }

  private IOException noted(Path path, IOException failure) {
    if (isOutage(failure)) {
      outage = new Outage(failure, Instant.now().plus(OUTAGE));
    }
    return named(path, failure);
  }

  /** A stream makes requests of its own, whose failures do not say which file they are about. */
  private final class NamedOutput extends FSDataOutputStream {
    private final Path path;

    NamedOutput(Path path, FSDataOutputStream file) {
      super(file, null);
      this.path = path;
    }

    @Override
    public synchronized void write(int value) throws IOException {
      naming(() -> super.write(value));
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
      naming(() -> super.write(bytes, offset, length));
    }

    @Override
    public void hsync() throws IOException {
      naming(super::hsync);
    }

    @Override
    public void close() throws IOException {
      naming(super::close);
    }

    private void naming(InvocationRaisingIOE step) throws IOException {
      try {
        step.apply();
      } catch (IOException e) {
        throw noted(path, e);
      }
    }
  }

  private static IOException named(Object path, Exception failure) {
    String cause = RootCause.message(failure);
    boolean isNameNodes = !Kerberos.isFromKdc(ExceptionUtils.getRootCause(failure));
    if (isNameNodes && has(failure, UnknownHostException.class)) {
      cause =
          "unknown host or name service (%s). Check the name, and HADOOP_CONF_DIR".formatted(cause);
    } else if (isNameNodes && isOutage(failure)) {
      cause = "no active name node answers (%s)".formatted(cause);
    }
    String message = path + ": " + cause;
    IOException named =
        failure instanceof AccessControlException
            ? new AccessControlException(message)
            : new IOException(message);
    // Not as its cause, which would be shown in its place.
    named.addSuppressed(failure);
    return named;
  }

  private static boolean isOutage(Exception failure) {
    return has(failure, SocketException.class)
        || has(failure, SocketTimeoutException.class)
        || has(failure, UnknownHostException.class)
        || (failure instanceof RemoteException remote
            && StandbyException.class.getName().equals(remote.getClassName()));
  }

  private static boolean has(Exception failure, Class<? extends Exception> cause) {
    return ExceptionUtils.indexOfType(failure, cause) >= 0;
  }

  /** Whether the value comes from anywhere but Hadoop's own defaults. */
  private static boolean isChosen(String name, Configuration conf) {
    String[] sources = conf.getPropertySources(name);
    return sources != null
        && Arrays.stream(sources).noneMatch(file -> file.endsWith("-default.xml"));
  }
}
