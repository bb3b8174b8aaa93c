/** Tulip files for Hadoop and Hive: splits, row and batch readers, the writer, STORED AS TULIP. */
@NullMarked
package io.tulip.inputformat;

import org.jspecify.annotations.NullMarked;
