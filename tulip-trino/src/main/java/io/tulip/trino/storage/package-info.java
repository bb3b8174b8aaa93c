/** The core's files and directories, on Trino's file systems. */
@NullMarked
@Internal
package io.tulip.trino.storage;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
