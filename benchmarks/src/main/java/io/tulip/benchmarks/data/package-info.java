/** Seeded data sets, as rows of Hive's standard writables. */
package io.tulip.benchmarks.data;
