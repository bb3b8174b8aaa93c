package io.tulip.serde.row;

import io.tulip.core.schema.Field;
import io.tulip.serde.table.HiveVersion;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Dates and timestamps, which are java.sql types in Hive 2.3 and Hive's own from 3.1. Days count
 * from 1970 in the proleptic Gregorian calendar, and a timestamp is its time in UTC.
 */
public interface Temporals {
  /**
   * In the configuration: the zone of a session that has set none, which an executor may not share.
   */
  String DRIVER_ZONE = "tulip.driver.zone";

  Temporals ENGINE =
      HiveVersion.IS_2 ? new SqlTemporals(ZoneOffset.UTC, false) : new HiveTemporals();

  /** For a table's rows. Spark's timestamps are instants, which it shows in its session's zone. */
  static Temporals ofTable(@Nullable Configuration conf) {
    String zone =
        conf == null ? null : conf.get("spark.sql.session.timeZone", conf.get(DRIVER_ZONE));
    return HiveVersion.IS_2
        ? new SqlTemporals(
            zone == null ? ZoneId.systemDefault() : ZoneId.of(zone, ZoneId.SHORT_IDS), false)
        : ENGINE;
  }

  /** These, or those for the local times that a field holds. */
  Temporals of(Field field);

  Object newDate();

  Object newTimestamp();

  void setDate(Object writable, int days);

  void setTimestamp(Object writable, long epochSecond, int nano);

  int days(PrimitiveObjectInspector inspector, Object date);

  Instant instant(PrimitiveObjectInspector inspector, Object timestamp);
}
