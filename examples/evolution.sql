-- A table gains, loses, renames and retypes columns, and no file is ever rewritten.
-- Run it with: ./tulip sql -f examples/evolution.sql

DROP TABLE IF EXISTS page_views;

-- Monday. The history gives each field an ID, and rows are stored by ID.
CREATE TABLE page_views PARTITIONED BY (ds string) STORED AS TULIP
TBLPROPERTIES ('tulip.schema' = 'page_views v1 {
  1: url string,
  2: visitor string,
  3: status int,
  4: referrer string
}');

INSERT INTO page_views PARTITION (ds = '1-mon') VALUES
  ('/home', 'ada', 200, 'search'),
  ('/docs', 'bo', 404, 'mail');

SELECT * FROM page_views ORDER BY ds, url;

-- Tuesday. The table gains geo and loses referrer. Monday's rows have no geo.
ALTER TABLE page_views SET TBLPROPERTIES ('tulip.schema' = 'page_views v2 {
  1: url string,
  2: visitor string,
  3: status int,
  4: referrer string until 2,
  5: geo struct<1: city string, 2: lat double> since 2
}');
SET hive.metastore.disallow.incompatible.col.type.changes = false;
ALTER TABLE page_views UPDATE COLUMNS CASCADE;

INSERT INTO page_views PARTITION (ds = '2-tue')
SELECT '/home', 'cy', 200, named_struct('city', 'Oslo', 'lat', 59.9D);

SELECT * FROM page_views ORDER BY ds, url;

-- Wednesday. visitor becomes user_name, and status becomes a string; old values follow the links.
-- referrer is back, but as a new field: what was dropped never returns unasked.
ALTER TABLE page_views SET TBLPROPERTIES ('tulip.schema' = 'page_views v3 {
  1: url string,
  2: visitor string until 3,
  6: user_name string since 3 from 2,
  3: status int until 3,
  7: status string since 3 from 3,
  4: referrer string until 2,
  5: geo struct<1: city string, 2: lat double> since 2,
  8: referrer string since 3
}');
ALTER TABLE page_views UPDATE COLUMNS CASCADE;

INSERT INTO page_views PARTITION (ds = '3-wed')
SELECT '/home', 'di', 'timeout', named_struct('city', 'Lima', 'lat', -12.0D), 'feed';

SELECT * FROM page_views ORDER BY ds, url;
