/** A Hive table's properties and types, in Tulip's terms. */
@NullMarked
@Internal
package io.tulip.serde.table;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
