package io.tulip.example;

import io.tulip.core.repository.Repository;
import io.tulip.core.schema.History;
import io.tulip.logger.Codec;
import io.tulip.logger.Metadata;
import io.tulip.logger.RowLogger;
import io.tulip.logger.bind.Records;
import io.tulip.logger.kafka.KafkaLogger;
import java.io.IOException;
import java.time.Clock;
import java.util.Map;

/** Two releases of one application, which log to one topic at different versions of a schema. */
public final class WebServers {
  public static final String TOPIC = "page_views";

  private static final Repository SCHEMAS =
      Repository.onClassPath(WebServers.class.getClassLoader(), "schemas");

  /** What the first release logs. */
  public record OldView(long id, String user, int status) {}

  /** The second has renamed a field, and added one. */
  public record NewView(long id, String userName, int status, String city) {}

  private WebServers() {}

  public static History schema(int version) throws IOException {
    return SCHEMAS.version("page_views", version);
  }

  public static RowLogger<OldView> oldRelease(String brokers) throws IOException {
    return logger(Records.bind(OldView.class, schema(1)), "web1", brokers);
  }

  public static RowLogger<NewView> newRelease(String brokers) throws IOException {
    return logger(Records.bind(NewView.class, schema(2)), "web2", brokers);
  }

  private static <T> RowLogger<T> logger(Codec<T> codec, String host, String brokers) {
    Metadata metadata = Metadata.of(codec.history()).withHost(host).withChecksum();
    return KafkaLogger.open(
        codec.stamping(metadata, Clock.systemUTC()), TOPIC, Map.of("bootstrap.servers", brokers));
  }
}
