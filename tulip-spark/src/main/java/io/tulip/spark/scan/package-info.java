/** Opens and reads the splits of a scan. */
@NullMarked
@Internal
package io.tulip.spark.scan;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
