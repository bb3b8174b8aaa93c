package io.tulip.example;

import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this JVM, on loopback. Its topics have two partitions. */
final class Broker implements AutoCloseable {
  private final int port;
  private final KafkaRaftServer server;

  Broker(Path directory) throws IOException {
    int controllerPort;
    InetAddress loopback = InetAddress.getByName("127.0.0.1");
    try (ServerSocket first = new ServerSocket(0, 1, loopback);
        ServerSocket second = new ServerSocket(0, 1, loopback)) {
      port = first.getLocalPort();
      controllerPort = second.getLocalPort();
    }
    String settings =
        """
        process.roles=broker,controller
        node.id=1
        controller.listener.names=CONTROLLER
        controller.quorum.voters=1@127.0.0.1:%1$d
        listeners=CONTROLLER://127.0.0.1:%1$d,PLAINTEXT://%2$s
        log.dirs=%3$s
        log.cleaner.enable=false
        num.partitions=2
        offsets.topic.replication.factor=1
        """
            .formatted(controllerPort, address(), directory.resolve("logs"));
    Path file = Files.writeString(directory.resolve("server.properties"), settings);
    StorageTool.execute(
        new String[] {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + file},
        System.out);
    Properties properties = new Properties();
    properties.load(new StringReader(settings));
    server = new KafkaRaftServer(KafkaConfig.fromProps(properties), Time.SYSTEM);
    server.startup();
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }
}
