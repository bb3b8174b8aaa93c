/** The core's vectors as Spark's column batches. */
@NullMarked
@Internal
package io.tulip.spark.vector;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
