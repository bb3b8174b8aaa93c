package io.tulip.serde.row;

import io.tulip.serde.table.HiveVersion;
import java.time.Instant;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;

/**
 * Dates and timestamps, which are java.sql types in Hive 2.3 and Hive's own from 3.1. Days count
 * from 1970 in the proleptic Gregorian calendar, and a timestamp is its time in UTC.
 */
interface Temporals {
  Temporals ENGINE = HiveVersion.IS_2 ? new SqlTemporals() : new HiveTemporals();

  Object newDate();

  Object newTimestamp();

  void setDate(Object writable, int days);

  void setTimestamp(Object writable, long epochSecond, int nano);

  int days(PrimitiveObjectInspector inspector, Object date);

  Instant instant(PrimitiveObjectInspector inspector, Object timestamp);
}
