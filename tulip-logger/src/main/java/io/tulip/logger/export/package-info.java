/** Writes source code from a history: a Java class, or Thrift IDL. */
@NullMarked
package io.tulip.logger.export;

import org.jspecify.annotations.NullMarked;
