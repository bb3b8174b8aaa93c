/** From a table's partitions to ranges of their files. */
@NullMarked
@Internal
package io.tulip.trino.split;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
