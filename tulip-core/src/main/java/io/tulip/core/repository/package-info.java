/** A directory of immutable schema versions, which can live in git or on a class path. */
@NullMarked
package io.tulip.core.repository;

import org.jspecify.annotations.NullMarked;
