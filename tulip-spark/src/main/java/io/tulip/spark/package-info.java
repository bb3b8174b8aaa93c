/** Spark's two entry points, the format and the extension, and the optimizer's rules. */
@NullMarked
package io.tulip.spark;

import org.jspecify.annotations.NullMarked;
