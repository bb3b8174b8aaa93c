/** Rows as the values of Kafka records. Needs kafka-clients on the class path. */
@NullMarked
package io.tulip.logger.kafka;

import org.jspecify.annotations.NullMarked;
