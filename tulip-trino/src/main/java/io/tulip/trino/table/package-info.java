/** Tables and columns as Trino's handles, and as the core sees them. */
@NullMarked
@Internal
package io.tulip.trino.table;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
