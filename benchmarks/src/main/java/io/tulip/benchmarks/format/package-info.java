/** The contestants, each tuned as its users would tune it. */
package io.tulip.benchmarks.format;
