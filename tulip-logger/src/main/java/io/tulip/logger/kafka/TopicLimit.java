package io.tulip.logger.kafka;

import static org.apache.kafka.clients.producer.ProducerConfig.BATCH_SIZE_CONFIG;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/**
 * Keeps a producer's batches within a topic's {@code max.message.bytes}. A producer splits a
 * refused batch only down to its {@code batch.size}, so under a lower limit good rows time out.
 */
final class TopicLimit {
  private static final int TIMEOUT_MILLIS = 3_000;

  private TopicLimit() {}

  /** The batch size stays as it is if the broker does not tell the limit. */
  static Map<String, Object> applyTo(Map<String, ?> settings, String topic) {
    Map<String, Object> fitted = new HashMap<>(settings);
    Object asked =
        Objects.requireNonNullElse(
            fitted.get(BATCH_SIZE_CONFIG),
            ProducerConfig.configDef().defaultValues().get(BATCH_SIZE_CONFIG));
    int batchSize = (Integer) ConfigDef.parseType(BATCH_SIZE_CONFIG, asked, ConfigDef.Type.INT);
    fitted.put(BATCH_SIZE_CONFIG, Math.min(batchSize, find(fitted, topic)));
    return fitted;
  }

  private static int find(Map<String, Object> settings, String topic) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    try (Admin admin = Admin.create(settings)) {
      ConfigEntry limit =
          admin
              .describeConfigs(
                  List.of(resource), new DescribeConfigsOptions().timeoutMs(TIMEOUT_MILLIS))
              .all()
              .thenApply(topics -> topics.get(resource))
              .get()
              .get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG);
      return limit == null ? Integer.MAX_VALUE : Integer.parseInt(limit.value());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Integer.MAX_VALUE;
    } catch (ExecutionException | KafkaException missingOrForbidden) {
      return Integer.MAX_VALUE;
    }
  }
}
