/** The core's vectors as Trino's blocks. */
@NullMarked
@Internal
package io.tulip.trino.block;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
