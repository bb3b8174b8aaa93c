/**
 * What compaction leaves in a directory, and what readers make of it. Start at {@link
 * io.tulip.core.compact.Swap}.
 */
@NullMarked
@Internal
package io.tulip.core.compact;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
