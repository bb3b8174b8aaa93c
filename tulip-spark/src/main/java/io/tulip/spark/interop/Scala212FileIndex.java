package io.tulip.spark.interop;

import org.apache.hadoop.fs.Path;

/** A file index as Scala 2.12 calls it. Implementing this has the compiler add that signature. */
public interface Scala212FileIndex {
  scala.collection.Seq<Path> rootPaths();
}
