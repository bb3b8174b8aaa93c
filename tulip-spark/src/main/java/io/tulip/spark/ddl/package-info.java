/** Statements that create, alter and show a table with a history. */
@NullMarked
@Internal
package io.tulip.spark.ddl;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
