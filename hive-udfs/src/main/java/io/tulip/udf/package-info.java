/** SQL functions over bare rows. Hive 4 and Spark run the same classes. */
@NullMarked
package io.tulip.udf;

import org.jspecify.annotations.NullMarked;
