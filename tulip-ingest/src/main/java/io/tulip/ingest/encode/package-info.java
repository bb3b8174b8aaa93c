/** Puts a tape's values into a sink, under a schema. */
@NullMarked
@Internal
package io.tulip.ingest.encode;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
