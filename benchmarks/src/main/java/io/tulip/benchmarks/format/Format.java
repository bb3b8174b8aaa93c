package io.tulip.benchmarks.format;

import io.tulip.benchmarks.data.DataSet;
import java.util.Map;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.mapred.JobConf;

/** A SerDe, and the settings of a table that uses it. */
public interface Format extends Entrant {

  AbstractSerDe newSerDe() throws SerDeException;

  /** What {@code TBLPROPERTIES} would hold. */
  default Map<String, String> tableProperties(DataSet data) {
    return Map.of();
  }

  /** What a session would {@code SET}. */
  default void configure(JobConf job) {}
}
