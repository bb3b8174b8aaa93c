/** Merges the small files of a directory. */
@NullMarked
@Internal
package io.tulip.tables.compact;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
