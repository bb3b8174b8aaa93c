/** UTF-8, numerals, and text for people. */
@NullMarked
@Internal
package io.tulip.core.text;

import io.tulip.core.Internal;
import org.jspecify.annotations.NullMarked;
