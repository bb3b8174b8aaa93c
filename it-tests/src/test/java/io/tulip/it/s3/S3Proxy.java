package io.tulip.it.s3;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.conf.Configuration;

/**
 * An S3 server as a process on loopback, behind a {@link FaultyLink}. It lasts as long as this JVM.
 * Spark's and Trino's tests compile these two classes too, so they use none of Tulip's.
 */
public class S3Proxy {
  public final FaultyLink link;
  final Path directory = Files.createTempDirectory(Path.of(""), "s3-").toAbsolutePath();

  public S3Proxy() throws IOException {
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path properties =
        Files.writeString(
            directory.resolve("s3proxy.conf"),
            """
            s3proxy.authorization=none
            s3proxy.ignore-unknown-headers=true
            s3proxy.endpoint=http://127.0.0.1:%d
            jclouds.provider=transient
            jclouds.identity=none
            jclouds.credential=none
            """
                .formatted(port));
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                System.getProperty("s3proxy.jar"),
                "--properties",
                properties.toString())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("s3proxy.log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
    await(server, port);
    link = new FaultyLink(port);
    System.setProperty("aws.disableEc2Metadata", "true");
  }

  /** With fixed credentials and region, so that the client looks for no cloud. */
  public Map<String, String> settings() {
    return Map.of(
        "fs.s3a.endpoint", "http://127.0.0.1:" + link.port(),
        "fs.s3a.endpoint.region", "us-east-1",
        "fs.s3a.path.style.access", "true",
        "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key", "key",
        "fs.s3a.secret.key", "the-secret",
        "fs.s3a.buffer.dir", directory.resolve("buffer").toString());
  }

  /** Writes those settings as a {@code core-site.xml} there. */
  public Path configure(Path site) throws IOException {
    try (OutputStream out = Files.newOutputStream(site.resolve("core-site.xml"))) {
      Configuration conf = new Configuration(false);
      settings().forEach(conf::set);
      conf.writeXml(out);
    }
    return site;
  }

  /** Returns its URI. */
  public String createBucket() throws IOException {
    String name = "b" + UUID.randomUUID();
    var create =
        (java.net.HttpURLConnection)
            URI.create("http://127.0.0.1:%d/%s".formatted(link.port(), name))
                .toURL()
                .openConnection();
    create.setRequestMethod("PUT");
    assertThat(create.getResponseCode()).isEqualTo(200);
    return "s3a://" + name;
  }

  private void await(Process server, int port) throws IOException {
    for (int attempt = 0; attempt < 600 && server.isAlive(); attempt++) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (ConnectException starting) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
      }
    }
    throw new IOException(
        "S3Proxy did not start: " + Files.readString(directory.resolve("s3proxy.log")));
  }
}
