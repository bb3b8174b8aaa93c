/** Cuts inputs into batches, and parses each format's records onto a tape. */
@NullMarked
@Internal
package io.tulip.ingest.records;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
