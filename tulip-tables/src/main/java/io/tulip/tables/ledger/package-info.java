/**
 * The record of what ingestion has loaded into a table. Start at {@link
 * io.tulip.tables.ledger.Ledger}.
 */
@NullMarked
@Internal
package io.tulip.tables.ledger;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
