package io.tulip.it.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.tulip.cli.hive.EmbeddedHive;
import io.tulip.it.data.JavaProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Hive's metastore server on loopback, with the listener, for one test class. */
public final class RemoteMetastore implements BeforeAllCallback, AfterAllCallback {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final int port;
  private final Path directory;
  private Process server;

  RemoteMetastore() {
    try (ServerSocket free = new ServerSocket(0, 1, LOOPBACK)) {
      port = free.getLocalPort();
      directory = Files.createTempDirectory(Path.of("").toAbsolutePath(), "metastore-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The server: a warehouse directory and a port. It ends when its standard input does. */
  public static void main(String[] arguments) throws Throwable {
    Map<String, String> settings = new HashMap<>(ListenerContract.MANAGED_TABLES);
    settings.put("metastore.thrift.bind.host", LOOPBACK.getHostAddress());
    EmbeddedHive.open(Path.of(arguments[0]), settings);
    new Thread(RemoteMetastore::haltAtEndOfInput).start();
    HiveMetaStore.startMetaStore(
        Integer.parseInt(arguments[1]),
        HadoopThriftAuthBridge.getBridge(),
        MetastoreConf.newMetastoreConf());
  }

  /** For a Hive that has no listener of its own, and agrees with the server on where tables go. */
  Map<String, String> clientSettings() {
    return Map.of(
        "hive.metastore.uris",
        "thrift://" + LOOPBACK.getHostAddress() + ":" + port,
        "hive.metastore.warehouse.dir",
        "file:" + directory.resolve("warehouse/tables"),
        "hive.metastore.pre.event.listeners",
        "");
  }

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    Path log = directory.resolve("output");
    server =
        JavaProcess.of(RemoteMetastore.class, directory.resolve("warehouse"), port)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    for (int attempt = 0; !isListening(); attempt++) {
      assertThat(server.isAlive() && attempt < 1_200).as(Files.readString(log)).isTrue();
      Thread.sleep(100);
    }
  }

  @Override
  public void afterAll(ExtensionContext context) throws InterruptedException {
    server.destroyForcibly().waitFor();
  }

  private boolean isListening() {
    try (Socket socket = new Socket(LOOPBACK, port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private static void haltAtEndOfInput() {
    try {
      System.in.readAllBytes();
    } catch (IOException parentIsGone) {
      // As good as the end.
    }
    Runtime.getRuntime().halt(0);
  }
}
