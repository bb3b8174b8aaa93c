/** Rows as bytes: Thrift's compact protocol, read and written in place over arrays. */
package io.tulip.core.wire;
