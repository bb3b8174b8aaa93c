/** Reading one split. */
@NullMarked
@Internal
package io.tulip.trino.scan;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
