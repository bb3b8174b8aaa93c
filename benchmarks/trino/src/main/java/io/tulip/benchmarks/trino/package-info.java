/** Whole queries on one Trino server, against its own Parquet and ORC. */
@NullMarked
package io.tulip.benchmarks.trino;

import org.jspecify.annotations.NullMarked;
