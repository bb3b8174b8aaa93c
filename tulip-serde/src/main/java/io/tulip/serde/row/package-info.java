/** Hive's objects, read from vectors and written to a sink. */
@NullMarked
@Internal
package io.tulip.serde.row;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
