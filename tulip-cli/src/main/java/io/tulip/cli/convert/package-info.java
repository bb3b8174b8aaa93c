/** The pass that turns inputs into Tulip files, with parsing and block encoding on every core. */
@NullMarked
package io.tulip.cli.convert;

import org.jspecify.annotations.NullMarked;
