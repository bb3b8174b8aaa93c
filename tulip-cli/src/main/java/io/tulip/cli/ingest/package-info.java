/** Lands inputs in a table: converts them aside, then changes the schema, then publishes files. */
@NullMarked
package io.tulip.cli.ingest;

import org.jspecify.annotations.NullMarked;
