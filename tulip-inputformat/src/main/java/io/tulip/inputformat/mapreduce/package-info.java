/** Tulip files for plain MapReduce jobs, whose values are rows as Thrift compact bytes. */
@NullMarked
package io.tulip.inputformat.mapreduce;

import org.jspecify.annotations.NullMarked;
