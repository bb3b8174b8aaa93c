/** Writes to a table, by batches and by streams. */
@NullMarked
@Internal
package io.tulip.spark.table;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
