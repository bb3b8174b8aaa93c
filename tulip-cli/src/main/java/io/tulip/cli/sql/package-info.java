/** Statements: cutting text into them, and running them from a script or a prompt. */
@NullMarked
package io.tulip.cli.sql;

import org.jspecify.annotations.NullMarked;
