/** Drives a format as a Hive task does, and digests what comes back. */
package io.tulip.benchmarks.hive;
