/**
 * Adds the rows of a cluster's tasks to a table: each task writes files, and one commit takes all.
 */
@NullMarked
@Internal
package io.tulip.tables.job;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
