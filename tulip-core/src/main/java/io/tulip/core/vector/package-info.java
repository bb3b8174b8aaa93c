/**
 * Batches of values in plain arrays, and the conversions between types. Their arrays are public and
 * reused: engines read them in place, and nothing in them outlives the batch.
 */
@NullMarked
@Internal
package io.tulip.core.vector;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
