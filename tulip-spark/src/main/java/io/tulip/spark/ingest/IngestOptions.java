package io.tulip.spark.ingest;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.PropertyForm;
import io.tulip.ingest.values.Conventions;
import io.tulip.spark.interop.Scala;
import io.tulip.tables.catalog.TableName;
import io.tulip.tables.load.ClusterIngestion;
import io.tulip.tables.load.Partitioning;
import io.tulip.tables.load.SchemaChoice;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The options of {@code format("tulip-ingest")}, which are those of {@code tulip ingest}. */
final class IngestOptions {
  private static final Logger LOG = LoggerFactory.getLogger("io.tulip.ingest");
  private static final List<String> OWN =
      List.of(
          "table",
          "from",
          "partition",
          "partitionFrom",
          "rejects",
          "schema",
          "keepSchema",
          "dates",
          PropertyForm.KEY);
  private static final Set<String> SPARKS = Set.of("checkpointlocation", "queryname");

  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  IngestOptions(scala.collection.Map<String, String> given) {
    values.putAll(Scala.javaMap(given));
    if (values.containsKey("__partition_columns")) {
      throw noPartitionBy();
    }
    for (String key : values.keySet()) {
      if (OWN.stream().noneMatch(key::equalsIgnoreCase) && !SPARKS.contains(Field.key(key))) {
        throw new TulipException(
            "tulip-ingest has no option %s; it has %s".formatted(key, String.join(", ", OWN)));
      }
    }
  }

  static TulipException noPartitionBy() {
    return new TulipException(
            "tulip-ingest takes its partitions from the records, not from partitionBy")
        .withRemedy("Set the option partitionFrom, as in ds=day(ts)");
  }

  ClusterIngestion ingestion(SparkSession spark, boolean overwrites) {
    String table = values.get("table");
    if (table == null) {
      throw new TulipException("tulip-ingest needs the option table, as NAME or DATABASE.NAME");
    }
    TableName name = TableName.parse(table);
    boolean areRows = choice("from", "json", "rows").equals("rows");
    String history = values.get(PropertyForm.KEY);
    String start = values.get("schema");
    if (areRows ? start != null : history != null) {
      throw new TulipException(
          "the option schema is for JSON, and " + PropertyForm.KEY + " for bare rows");
    }
    return new ClusterIngestion(
        // A stream must not follow a later USE.
        name.database() != null
            ? name
            : new TableName(spark.sessionState().catalog().getCurrentDatabase(), name.table()),
        Partitioning.parse(list("partition"), list("partitionFrom")),
        new SchemaChoice(
            choice("keepSchema", "false", "true").equals("true")
                ? SchemaChoice.Policy.KEEP
                : SchemaChoice.Policy.EVOLVE,
            start == null ? null : LoggingSchema.parse(start)),
        areRows,
        history == null ? null : History.parse(history),
        new Conventions(
            Conventions.Dates.valueOf(
                choice("dates", "unstated", "dmy", "mdy", "text").toUpperCase(Locale.ROOT)),
            Conventions.DecimalMark.UNSTATED),
        overwrites,
        values.get("rejects"),
        IngestOptions::report);
  }

  /** Spark shows warnings by default, and a change of a table's schema deserves one. */
  private static void report(String line) {
    if (line.startsWith("Added ")) {
      LOG.info("{}", line);
    } else {
      LOG.warn("{}", line);
    }
  }

  /** The first is the default. */
  private String choice(String option, String... allowed) {
    String value = Field.key(values.getOrDefault(option, allowed[0]));
    if (!List.of(allowed).contains(value)) {
      throw new TulipException(
          "the option %s is '%s'; set it to one of %s"
              .formatted(option, value, String.join(", ", allowed)));
    }
    return value;
  }

  private List<String> list(String option) {
    String items = values.get(option);
    return items == null ? List.of() : List.of(items.strip().split("\\s*,\\s*(?=\\w+=)", -1));
  }
}
