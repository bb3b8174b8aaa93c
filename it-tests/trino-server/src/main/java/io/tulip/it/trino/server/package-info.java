/** Trino as a process. */
@NullMarked
package io.tulip.it.trino.server;

import org.jspecify.annotations.NullMarked;
