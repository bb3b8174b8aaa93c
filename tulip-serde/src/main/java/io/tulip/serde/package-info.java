/** The classes that Hive loads by name: the SerDe, the hook and the listener. */
@NullMarked
package io.tulip.serde;

import org.jspecify.annotations.NullMarked;
