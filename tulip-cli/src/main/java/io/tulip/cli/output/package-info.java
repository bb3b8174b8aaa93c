/** Rows as text: an aligned table, tab-separated values or JSON lines. */
@NullMarked
@Internal
package io.tulip.cli.output;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
