package io.tulip.benchmarks.format;

import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;

/** One of Hive's SerDes that has nothing to tune. */
record BuiltIn(String name, Factory factory) implements RowFormat {
  interface Factory {
    AbstractSerDe create() throws SerDeException;
  }

  @Override
  public AbstractSerDe newSerDe() throws SerDeException {
    return factory.create();
  }
}
