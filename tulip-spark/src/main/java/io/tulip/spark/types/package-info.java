/** Tulip's types as Spark's, and back. */
@NullMarked
@Internal
package io.tulip.spark.types;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
