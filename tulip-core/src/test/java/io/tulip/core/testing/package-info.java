/**
 * Fixtures that every module's tests share: random schemas and values, libthrift as the oracle for
 * rows, and a reference model of what a reader sees. {@link io.tulip.core.testing.Values} says how
 * they hold values.
 */
package io.tulip.core.testing;
