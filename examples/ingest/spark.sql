-- Ingestion on a cluster: Spark reads the raw JSON, and writes the table.
--
--   spark-sql --jars tulip-bundle/target/tulip-bundle-0.2.0.jar \
--     --conf spark.sql.extensions=io.tulip.spark.TulipExtensions \
--     --hivevar logs="$PWD/examples/ingest/monday.jsonl" -f examples/ingest/spark.sql

-- FAILFAST, or Spark would turn a value that does not fit into NULL.
CREATE OR REPLACE TEMPORARY VIEW raw_views (ts timestamp, url string, status bigint)
USING json OPTIONS (path '${logs}', mode 'FAILFAST');

CREATE TABLE IF NOT EXISTS views (ts timestamp, url string, status bigint)
PARTITIONED BY (ds string)
STORED AS TULIP;

-- OVERWRITE replaces the days that the input has, so running this again adds no row twice.
INSERT OVERWRITE TABLE views PARTITION (ds)
SELECT ts, url, status, date_format(ts, 'yyyy-MM-dd') FROM raw_views;
