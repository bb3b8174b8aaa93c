/** Tulip files for Hadoop and Hive: splits, row and batch readers, the writer, STORED AS TULIP. */
package io.tulip.inputformat;
