/**
 * The file format: a header, blocks of rows filed by field ID, and a footer. {@link
 * io.tulip.core.file.TulipWriter} writes it, and {@link io.tulip.core.file.Scan} reads it.
 */
@NullMarked
package io.tulip.core.file;

import org.jspecify.annotations.NullMarked;
