/**
 * A read-only connector for Trino. It runs a Hive connector inside, which brings the metastore, the
 * file systems, partition pruning and access control, and puts Tulip's columns and files in place
 * of Hive's.
 */
@NullMarked
@Internal
package io.tulip.trino;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
