/** SQL functions over bare rows. Hive 4 and Spark run the same classes. */
package io.tulip.udf;
