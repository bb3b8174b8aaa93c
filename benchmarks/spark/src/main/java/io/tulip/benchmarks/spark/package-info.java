/** Whole Spark jobs, in a JVM that has Spark's class path instead of Hive's. */
package io.tulip.benchmarks.spark;
