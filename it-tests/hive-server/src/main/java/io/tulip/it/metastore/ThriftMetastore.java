package io.tulip.it.metastore;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;

/** Hive 4.1's metastore server, as a process on loopback. */
public final class ThriftMetastore implements AutoCloseable {
  private final Path directory;
  private final int port;
  private final HiveProcess server;

  public ThriftMetastore(Path directory, String listeners)
      throws IOException, InterruptedException {
    this.directory = directory;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    server = new HiveProcess(directory, MetastoreMain.class, String.valueOf(port), listeners);
    for (int attempt = 0; !isListening(); attempt++) {
      if (!server.process.isAlive() || attempt == 1_200) {
        close();
        throw server.failure("the metastore did not start");
      }
      Thread.sleep(100);
    }
  }

  public String uri() {
    return "thrift://" + HiveProcess.HOST + ":" + port;
  }

  public String warehouse() {
    return "file:" + directory.resolve("warehouse/tables");
  }

  @Override
  public void close() {
    server.stop();
  }

  private boolean isListening() {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }
}
