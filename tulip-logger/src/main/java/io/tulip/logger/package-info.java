/**
 * Rows for applications. A {@link io.tulip.logger.Codec} turns values into rows and back, and a
 * {@link io.tulip.logger.RowLogger} sends them on.
 */
package io.tulip.logger;
