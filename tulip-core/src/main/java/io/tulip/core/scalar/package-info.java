/** What each scalar type knows of its values. Start at {@link io.tulip.core.scalar.Domain}. */
@NullMarked
@Internal
package io.tulip.core.scalar;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
