/** A directory of immutable schema versions, which can live in git or on a class path. */
package io.tulip.core.repository;
