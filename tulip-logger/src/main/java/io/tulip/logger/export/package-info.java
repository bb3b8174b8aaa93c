/** Writes source code from a history: a Java class, or Thrift IDL. */
package io.tulip.logger.export;
