/** Hive and its Thrift metastore as processes. */
@NullMarked
package io.tulip.it.metastore;

import org.jspecify.annotations.NullMarked;
