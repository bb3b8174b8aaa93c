/**
 * Reads JSON, CSV, Hive text and Avro. One thread cuts an input into batches of whole records, and
 * any thread turns a batch into JSON, so that inference and encoding know only one syntax.
 */
@NullMarked
package io.tulip.cli.records;

import org.jspecify.annotations.NullMarked;
