/** Runs work on every core, in order and in bounded memory, and shows how far it has come. */
@NullMarked
@Internal
package io.tulip.ingest.work;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
