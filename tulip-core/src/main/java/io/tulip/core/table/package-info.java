/** What a table's properties say and how they change, in any engine. */
@NullMarked
@Internal
package io.tulip.core.table;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
