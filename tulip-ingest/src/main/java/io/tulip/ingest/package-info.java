/** Foreign records as Tulip rows. Start at {@link io.tulip.ingest.JsonRows}. */
@NullMarked
package io.tulip.ingest;

import org.jspecify.annotations.NullMarked;
