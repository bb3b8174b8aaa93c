/** Values as JSON. The bundle relocates Jackson, so no signature here may name it. */
@NullMarked
@Internal
package io.tulip.core.json;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
