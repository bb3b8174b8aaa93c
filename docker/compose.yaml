# Hive with Tulip, for one user on one machine. docs/docker.md says how to use it.
# It mounts what `mvn package -DskipTests` builds.

x-hive: &hive
  image: apache/hive:4.1.0
  volumes:
    - warehouse:/opt/hive/data/warehouse
    # In the long form a missing source is an error. The short form would mount an empty directory.
    - type: bind
      source: ./conf/hive-site.xml
      target: /opt/hive/conf/hive-site.xml
      read_only: true
    - type: bind
      source: ./conf/functions.sql
      target: /opt/tulip-conf/functions.sql
      read_only: true
    - type: bind
      source: ../tulip-dist/target/unpacked/tulip-0.2.0
      target: /opt/tulip
      read_only: true
    - type: bind
      source: ../tulip-bundle/target/tulip-bundle-0.2.0.jar
      target: /opt/hive/lib/tulip-bundle.jar
      read_only: true
    # Only for the hook in hive-site.xml. A cluster does not need it.
    - type: bind
      source: ../tulip-embedded-hive/target/tulip-embedded-hive-0.2.0.jar
      target: /opt/hive/lib/tulip-embedded-hive.jar
      read_only: true
    - type: bind
      source: ../tulip-dist/target/postgresql.jar
      target: /opt/hive/lib/postgresql.jar
      read_only: true

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_DB: metastore
      POSTGRES_USER: hive
      # No port is published, so only the other containers can use it.
      POSTGRES_PASSWORD: hive
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hive, --dbname=metastore]
      interval: 2s
      retries: 60

  metastore:
    <<: *hive
    container_name: tulip-metastore
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      SERVICE_NAME: metastore
      DB_DRIVER: postgres
      SERVICE_OPTS: >-
        -Djavax.jdo.option.ConnectionDriverName=org.postgresql.Driver
        -Djavax.jdo.option.ConnectionURL=jdbc:postgresql://postgres:5432/metastore
        -Djavax.jdo.option.ConnectionUserName=hive
        -Djavax.jdo.option.ConnectionPassword=hive
    ports:
      - "127.0.0.1:9083:9083"
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9083"]
      interval: 5s
      retries: 60

  hiveserver2:
    <<: *hive
    container_name: tulip-hiveserver2
    depends_on:
      metastore:
        condition: service_healthy
    environment:
      SERVICE_NAME: hiveserver2
      # The image's word for leaving the metastore's schema alone.
      IS_RESUME: "true"
      SERVICE_OPTS: -Dhive.metastore.uris=thrift://metastore:9083
    ports:
      - "127.0.0.1:10000:10000"
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/10000"]
      interval: 5s
      retries: 60

  # The command where it can reach the warehouse, as `ingest` must. Only `run` starts it.
  tulip:
    <<: *hive
    profiles: [command]
    entrypoint: [/opt/tulip/tulip]
    working_dir: /opt/tulip

volumes:
  database:
  warehouse:

networks:
  default:
    # Hive refuses a host name with an underscore, which Compose's own names have.
    name: tulip
