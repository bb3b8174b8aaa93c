/** What lets one set of classes run on both Scalas. */
@NullMarked
@Internal
package io.tulip.spark.interop;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
