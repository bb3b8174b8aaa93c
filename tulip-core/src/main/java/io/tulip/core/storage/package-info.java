/** Paths on any file system, and files that appear only when they are whole. */
@NullMarked
package io.tulip.core.storage;

import org.jspecify.annotations.NullMarked;
