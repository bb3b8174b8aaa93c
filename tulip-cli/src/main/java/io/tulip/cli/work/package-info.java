/** Runs work on every core, in order and in bounded memory, and shows how far it has come. */
@NullMarked
package io.tulip.cli.work;

import org.jspecify.annotations.NullMarked;
