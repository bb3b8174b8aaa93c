/** Finds the schema that holds every value of an input, starting from the one that a table has. */
@NullMarked
@Internal
package io.tulip.ingest.infer;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
