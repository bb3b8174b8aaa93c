/**
 * A file logger's unfinished files, and their recovery after a crash. Applications use {@code
 * FileLogger}, not this package.
 */
@NullMarked
@Internal
package io.tulip.logger.file;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
