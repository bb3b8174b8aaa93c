/** What the text of a key or a value means. Inference and encoding share these, so they agree. */
@NullMarked
package io.tulip.cli.values;

import org.jspecify.annotations.NullMarked;
