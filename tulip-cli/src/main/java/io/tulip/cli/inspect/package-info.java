/** Shows what is in a file, without Hive. */
@NullMarked
@Internal
package io.tulip.cli.inspect;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
