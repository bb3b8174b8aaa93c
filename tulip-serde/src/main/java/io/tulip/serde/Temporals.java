package io.tulip.serde;

import io.tulip.core.schema.ScalarType;
import java.time.Instant;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/** Dates and timestamps, which are java.sql types in Hive 2.3 and Hive's own from 3.1. */
interface Temporals {
  Temporals ENGINE =
      PrimitiveObjectInspectorFactory.javaDateObjectInspector.getJavaPrimitiveClass()
              == java.sql.Date.class
          ? new SqlTemporals()
          : new HiveTemporals();

  HiveValue date();

  HiveValue timestamp(ScalarType type);

  /** Days since 1970 in the proleptic Gregorian calendar. */
  int days(PrimitiveObjectInspector inspector, Object date);

  /** The instant whose time in UTC is the one to store. */
  Instant instant(PrimitiveObjectInspector inspector, Object timestamp);
}
