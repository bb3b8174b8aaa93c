/** Follows and checks DDL, for the hook and the listener alike. */
@NullMarked
@Internal
package io.tulip.serde.metastore;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
