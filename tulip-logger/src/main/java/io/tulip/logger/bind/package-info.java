/**
 * Binds declared types to a history by name. Each of the classes for Thrift, Protocol Buffers and
 * Avro needs its library on the class path only if it is used.
 */
@NullMarked
package io.tulip.logger.bind;

import org.jspecify.annotations.NullMarked;
