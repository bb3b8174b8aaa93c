package io.tulip.it.s3;

import io.tulip.cli.Tulip;
import io.tulip.hadoop.CommandConfiguration;
import io.tulip.it.data.JavaProcess;
import java.io.IOException;
import java.net.URI;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** The JVM's one S3 server, for the command and the embedded Hive. */
public final class S3Server extends S3Proxy {
  private static S3Server running;

  private S3Server() throws IOException {
    configure(directory);
  }

  public static synchronized S3Server get() {
    if (running == null) {
      running = Uncheck.get(S3Server::new);
    }
    running.link.reset();
    return running;
  }

  /** Returns its URI. Hadoop keeps a client with the settings for every path of the bucket. */
  public String newBucket() throws IOException {
    String bucket = createBucket();
    FileSystem.get(URI.create(bucket), configuration());
    return bucket;
  }

  /** The command as a process that has the settings in its core-site.xml. */
  public ProcessBuilder command(Object... arguments) {
    ProcessBuilder command = JavaProcess.of(Tulip.class, arguments);
    command
        .environment()
        .merge("CLASSPATH", directory + java.io.File.pathSeparator, (rest, first) -> first + rest);
    command.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    return command;
  }

  private Configuration configuration() {
    Configuration conf = CommandConfiguration.create();
    settings().forEach(conf::set);
    return conf;
  }
}
