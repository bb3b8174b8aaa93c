/** The options of a read or a write, and the schema that a read by path has. */
@NullMarked
@Internal
package io.tulip.spark.source;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
