/** Turns JSON records into rows of a known schema. A value that a type would change is refused. */
@NullMarked
package io.tulip.cli.encode;

import org.jspecify.annotations.NullMarked;
