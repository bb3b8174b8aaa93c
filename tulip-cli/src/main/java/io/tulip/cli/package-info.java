/** The {@code tulip} command: one class for each subcommand, and how a failure reaches the user. */
@NullMarked
package io.tulip.cli;

import org.jspecify.annotations.NullMarked;
