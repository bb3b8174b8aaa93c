<?xml version="1.0" encoding="UTF-8"?>
<!-- For the metastore and HiveServer2. It takes the place of the image's own. -->
<configuration>
  <!-- Tulip. On a cluster, append the listener to those that are there. -->
  <property>
    <name>hive.metastore.pre.event.listeners</name>
    <value>io.tulip.serde.TulipSchemaListener</value>
  </property>
  <property>
    <name>hive.ddl.createtablelike.properties.whitelist</name>
    <value>tulip.schema.version,tulip.repository,tulip.schema,tulip.schema.2,tulip.schema.3,tulip.schema.4,tulip.schema.5,tulip.schema.6,tulip.schema.7,tulip.schema.8</value>
  </property>
  <property>
    <name>hive.server2.global.init.file.location</name>
    <value>/opt/tulip-conf/functions.sql</value>
  </property>

  <!-- Places that the image's user can write to. -->
  <property>
    <name>hive.metastore.warehouse.dir</name>
    <value>/opt/hive/data/warehouse</value>
  </property>
  <property>
    <name>hive.exec.scratchdir</name>
    <value>/opt/hive/scratch</value>
  </property>
  <property>
    <name>hive.user.install.directory</name>
    <value>/opt/hive/jars</value>
  </property>

  <!-- With no YARN, Tez runs inside HiveServer2. -->
  <property>
    <name>hive.execution.engine</name>
    <value>tez</value>
  </property>
  <property>
    <name>tez.local.mode</name>
    <value>true</value>
  </property>
  <property>
    <name>tez.local.mode.without.network</name>
    <value>true</value>
  </property>
  <property>
    <name>tez.ignore.lib.uris</name>
    <value>true</value>
  </property>
  <property>
    <name>tez.runtime.optimize.local.fetch</name>
    <value>true</value>
  </property>
  <property>
    <name>tez.am.tez-ui.webservice.enable</name>
    <value>false</value>
  </property>
  <property>
    <name>tez.counters.max</name>
    <value>10000</value>
  </property>
  <property>
    <name>tez.runtime.io.sort.mb</name>
    <value>16</value>
  </property>
  <property>
    <name>tez.runtime.unordered.output.buffer.size-mb</name>
    <value>8</value>
  </property>

  <!-- Without this, after a task has failed there, later queries lose rows and report success. -->
  <property>
    <name>hive.exec.pre.hooks</name>
    <value>io.tulip.cli.hive.TaskStateReset</value>
  </property>

  <!-- Queries that run in one JVM share that state, so they wait for each other. -->
  <property>
    <name>hive.server2.async.exec.threads</name>
    <value>1</value>
  </property>

  <!-- One user, and no web UI. -->
  <property>
    <name>hive.server2.enable.doAs</name>
    <value>false</value>
  </property>
  <property>
    <name>hive.metastore.event.db.notification.api.auth</name>
    <value>false</value>
  </property>
  <property>
    <name>hive.server2.webui.port</name>
    <value>-1</value>
  </property>
</configuration>
