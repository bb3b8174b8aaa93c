/** The pass that turns inputs into Tulip files, with parsing and block encoding on every core. */
@NullMarked
@Internal
package io.tulip.ingest.convert;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
