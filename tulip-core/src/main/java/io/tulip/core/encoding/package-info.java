/**
 * The encodings of a run of values. Every value is 64 bits here, as in a {@code ScalarVector}, so
 * encodings nest: a dictionary's entries, a text's lengths and a decimal's digits are runs too.
 */
@NullMarked
@Internal
package io.tulip.core.encoding;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
