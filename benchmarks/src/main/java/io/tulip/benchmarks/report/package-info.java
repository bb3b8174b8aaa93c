/** Figures as Markdown. */
package io.tulip.benchmarks.report;
