/**
 * The plan: which IDs feed which column through which conversions. It is worked out once for a
 * reader's view and a writer's history, and serves bare rows and files alike.
 */
@NullMarked
@Internal
package io.tulip.core.plan;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
