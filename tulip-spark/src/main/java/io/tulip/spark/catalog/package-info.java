/** Tulip tables as Spark's catalog describes them. */
@NullMarked
@Internal
package io.tulip.spark.catalog;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
