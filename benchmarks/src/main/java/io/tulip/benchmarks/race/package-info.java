/** What is measured, and how it is checked and timed. */
package io.tulip.benchmarks.race;
