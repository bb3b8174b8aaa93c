/** Finds the schema that holds every value of an input, starting from the one that a table has. */
@NullMarked
package io.tulip.cli.infer;

import org.jspecify.annotations.NullMarked;
