/** Writes files, and checks that a write or an ALTER suits its place. */
@NullMarked
@Internal
package io.tulip.spark.write;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
