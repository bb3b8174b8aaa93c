/** Types, the history that gives every field its ID, and the grammar of both. */
@NullMarked
package io.tulip.core.schema;

import org.jspecify.annotations.NullMarked;
