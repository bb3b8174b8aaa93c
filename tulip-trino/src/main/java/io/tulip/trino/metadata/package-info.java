/** What the planner learns of tables, and what it pushes down into them. */
@NullMarked
@Internal
package io.tulip.trino.metadata;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
