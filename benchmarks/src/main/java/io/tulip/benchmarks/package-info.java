/** The command that races Tulip against Hive's own formats. */
package io.tulip.benchmarks;
