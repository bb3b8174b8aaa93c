/** Merges the small files of a directory. */
@NullMarked
package io.tulip.cli.compact;

import org.jspecify.annotations.NullMarked;
