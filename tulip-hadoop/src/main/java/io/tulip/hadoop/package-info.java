/** Files and directories on any Hadoop file system, and a directory's history. */
@NullMarked
@Internal
package io.tulip.hadoop;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
