/** Rows as text: an aligned table, tab-separated values or JSON lines. */
@NullMarked
package io.tulip.cli.output;

import org.jspecify.annotations.NullMarked;
