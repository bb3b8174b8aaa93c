/** The one way to write typed values. Start at {@link io.tulip.core.sink.Slot}. */
@NullMarked
@Internal
package io.tulip.core.sink;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
