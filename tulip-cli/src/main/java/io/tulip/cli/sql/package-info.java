/** Statements: cutting text into them, and running them from a script or a prompt. */
@NullMarked
@Internal
package io.tulip.cli.sql;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
