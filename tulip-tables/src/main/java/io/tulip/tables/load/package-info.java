/** Lands inputs in a table: converts them aside, then changes the schema, then publishes files. */
@NullMarked
@Internal
package io.tulip.tables.load;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
