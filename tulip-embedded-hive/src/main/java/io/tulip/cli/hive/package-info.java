/** A real Hive inside this process, and what it takes to read any Hive's results and errors. */
@NullMarked
package io.tulip.cli.hive;

import org.jspecify.annotations.NullMarked;
