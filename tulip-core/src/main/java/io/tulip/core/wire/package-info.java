/** Rows as bytes: Thrift's compact protocol, read and written in place over arrays. */
@NullMarked
package io.tulip.core.wire;

import org.jspecify.annotations.NullMarked;
