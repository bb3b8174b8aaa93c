<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tulip</groupId>
    <artifactId>tulip-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>it-tests-spark</artifactId>
  <packaging>pom</packaging>
  <description>The bundle jar on Spark. Each module runs these tests on its own Spark.</description>

  <modules>
    <module>spark-4.3</module>
  </modules>

  <properties>
    <!-- For the versions between the oldest and the newest: the tests that lean most on Spark's internals. -->
    <short.run>RowLoopIT,UnsafeRowsIT,FallbackIT,ValuesIT,PushdownIT,ShortcutsIT,TableCreationIT,ColumnChangesIT,TableWritesIT,TableStreamsIT,IngestIT,TimestampsIT</short.run>
    <!-- The profile more-spark turns these on in the modules that have their jars. -->
    <iceberg.phase>none</iceberg.phase>
    <metastore.phase>none</metastore.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tulip</groupId>
      <artifactId>tulip-bundle</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tulip</groupId>
      <artifactId>hive-server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Only so that it is built first: the tests run it as a process. -->
    <dependency>
      <groupId>io.tulip</groupId>
      <artifactId>tulip-cli</artifactId>
      <type>pom</type>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <testSourceDirectory>../src/test/java</testSourceDirectory>
    <testResources>
      <testResource>
        <directory>../src/test/resources</directory>
      </testResource>
    </testResources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <skipIfEmpty>true</skipIfEmpty>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <configuration>
            <!-- The runs are too short for the optimizing compiler to pay. Without it, the code cache is a fifth of this. -->
            <argLine>${spark.jvm.args} -Xmx2g -XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m -Dfile.encoding=UTF-8 -Duser.timezone=America/Los_Angeles</argLine>
            <workingDirectory>${project.build.directory}</workingDirectory>
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
            <!-- Executors are started with this JVM's class path. -->
            <useManifestOnlyJar>false</useManifestOnlyJar>
            <environmentVariables>
              <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
              <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
              <SPARK_SCALA_VERSION>${scala.binary.version}</SPARK_SCALA_VERSION>
            </environmentVariables>
            <systemPropertyVariables>
              <tulip.root>${project.basedir}/../../..</tulip.root>
              <tulip.version>${project.version}</tulip.version>
            </systemPropertyVariables>
          </configuration>
          <executions>
            <execution>
              <id>local</id>
              <goals>
                <goal>integration-test</goal>
              </goals>
              <configuration>
                <excludedGroups>cluster,metastore,iceberg,s3</excludedGroups>
              </configuration>
            </execution>
            <execution>
              <id>metastore</id>
              <phase>${metastore.phase}</phase>
              <goals>
                <goal>integration-test</goal>
              </goals>
              <configuration>
                <groups>metastore</groups>
                <systemPropertyVariables>
                  <hive.jvm.args>${hive.jvm.args}</hive.jvm.args>
                  <metastore.client.version>${metastore.client.version}</metastore.client.version>
                  <metastore.client.module>${metastore.client.module}</metastore.client.module>
                </systemPropertyVariables>
              </configuration>
            </execution>
            <execution>
              <id>iceberg</id>
              <phase>${iceberg.phase}</phase>
              <goals>
                <goal>integration-test</goal>
              </goals>
              <configuration>
                <groups>iceberg</groups>
                <includes>
                  <include>IcebergIT</include>
                </includes>
                <additionalClasspathDependencies>
                  <dependency>
                    <groupId>org.apache.iceberg</groupId>
                    <artifactId>${iceberg.runtime}</artifactId>
                    <version>1.12.0</version>
                  </dependency>
                </additionalClasspathDependencies>
              </configuration>
            </execution>
            <!-- A JVM has room for one Spark context. -->
            <execution>
              <id>cluster</id>
              <goals>
                <goal>integration-test</goal>
                <goal>verify</goal>
              </goals>
              <configuration>
                <groups>cluster</groups>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/test/java/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- What .ci/run adds. -->
    <profile>
      <id>more-spark</id>
      <modules>
        <module>hive-3.1-client</module>
        <module>spark-3.5</module>
        <module>spark-4.1</module>
        <module>spark-4.0</module>
      </modules>
    </profile>
  </profiles>
</project>
