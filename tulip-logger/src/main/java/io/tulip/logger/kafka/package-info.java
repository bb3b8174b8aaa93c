/** Rows as the values of Kafka records. Needs kafka-clients on the class path. */
package io.tulip.logger.kafka;
