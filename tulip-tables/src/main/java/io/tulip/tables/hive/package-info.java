/** The catalog of a Hive, through JDBC, and the statements that make and sync tables. */
@NullMarked
@Internal
package io.tulip.tables.hive;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
