/**
 * Rows for applications. A {@link io.tulip.logger.Codec} turns values into rows and back, and a
 * {@link io.tulip.logger.RowLogger} sends them on.
 */
@NullMarked
package io.tulip.logger;

import org.jspecify.annotations.NullMarked;
