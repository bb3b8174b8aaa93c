/** What every part of Tulip shares: its errors, its stated limits and a small cache. */
@NullMarked
package io.tulip.core;

import org.jspecify.annotations.NullMarked;
