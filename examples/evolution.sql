-- A table gains, loses, renames and retypes columns, and no file is ever rewritten.
-- Run it with: ./tulip sql -f examples/evolution.sql

DROP TABLE IF EXISTS page_views;

-- Monday. Tulip gives each column an ID, and stores rows by ID.
CREATE TABLE page_views (url string, referrer string, visitor string, status int)
PARTITIONED BY (ds string) STORED AS TULIP;

INSERT INTO page_views PARTITION (ds = '1-mon') VALUES
  ('/home', 'search', 'ada', 200),
  ('/docs', 'mail', 'bo', 404);

SELECT * FROM page_views ORDER BY ds, url;

-- Tuesday. The table loses a column from the middle, and gains one that Monday's rows lack.
ALTER TABLE page_views DROP COLUMN referrer;
ALTER TABLE page_views ADD COLUMNS (geo struct<city: string, lat: double>);

INSERT INTO page_views PARTITION (ds = '2-tue')
SELECT '/home', 'cy', 200, named_struct('city', 'Oslo', 'lat', 59.9D);

SELECT * FROM page_views ORDER BY ds, url;

-- Wednesday. A rename and a retype keep their old values.
-- referrer is back, but as a new field: what was dropped never returns unasked.
ALTER TABLE page_views CHANGE COLUMN visitor user_name string;
ALTER TABLE page_views CHANGE COLUMN status status string;
ALTER TABLE page_views ADD COLUMNS (referrer string);

INSERT INTO page_views PARTITION (ds = '3-wed')
SELECT '/home', 'di', 'timeout', named_struct('city', 'Lima', 'lat', -12.0D), 'feed';

SELECT * FROM page_views ORDER BY ds, url;
