-- Ingestion on a cluster: a table over the raw files, and an INSERT that converts them.
--
--   ./tulip sql -e "SET hivevar:logs=$PWD/examples/ingest/raw; $(cat examples/ingest/insert.sql)"

CREATE TEMPORARY EXTERNAL TABLE raw_views (ts string, url string, status bigint)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '${hivevar:logs}';

CREATE TABLE IF NOT EXISTS views (ts timestamp, url string, status bigint)
PARTITIONED BY (ds string)
STORED AS TULIP;

-- OVERWRITE replaces the days that the input has, so running this again adds no row twice.
INSERT OVERWRITE TABLE views PARTITION (ds)
SELECT CAST(ts AS timestamp), url, status, substr(ts, 1, 10) FROM raw_views;

SELECT * FROM views;
