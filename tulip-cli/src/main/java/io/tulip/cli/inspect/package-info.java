/** Shows what is in a file, without Hive. */
@NullMarked
package io.tulip.cli.inspect;

import org.jspecify.annotations.NullMarked;
