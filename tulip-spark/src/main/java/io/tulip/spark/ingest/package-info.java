/** {@code format("tulip-ingest")}. */
@NullMarked
@Internal
package io.tulip.spark.ingest;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
