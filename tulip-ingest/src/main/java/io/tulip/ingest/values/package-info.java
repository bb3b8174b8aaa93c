/** What the text of a key or a value means. Inference and encoding share these, so they agree. */
@NullMarked
@Internal
package io.tulip.ingest.values;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
