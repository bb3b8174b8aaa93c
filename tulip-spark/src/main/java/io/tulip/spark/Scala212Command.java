package io.tulip.spark;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A command as Scala 2.12 calls it. Implementing this has the compiler add that signature. */
interface Scala212Command {
  scala.collection.Seq<Row> run(SparkSession spark);
}
