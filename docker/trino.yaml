# Adds Trino to compose.yaml. docs/docker.md says how to use it.
# It mounts the plugin that the profile `trino` builds.

services:
  trino:
    image: trinodb/trino:483
    container_name: tulip-trino
    depends_on:
      metastore:
        condition: service_healthy
    volumes:
      # At the path that the metastore has for each table.
      - warehouse:/opt/hive/data/warehouse:ro
      - type: bind
        source: ../tulip-trino/target/plugin/tulip
        target: /usr/lib/trino/plugin/tulip
        read_only: true
      - type: bind
        source: ./conf/tulip.properties
        target: /etc/trino/catalog/tulip.properties
        read_only: true
    ports:
      - "127.0.0.1:8080:8080"
