/** The little that Tulip needs of an engine to change its tables. */
@NullMarked
@Internal
package io.tulip.tables.catalog;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
