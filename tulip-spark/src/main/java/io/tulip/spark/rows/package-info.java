/** Turns batches into Spark's rows, and generates the loop that reads them. */
@NullMarked
@Internal
package io.tulip.spark.rows;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
