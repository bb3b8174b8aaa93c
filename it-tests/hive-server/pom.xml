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

  <artifactId>hive-server</artifactId>
  <description>Starts Hive and a Thrift metastore, for the tests and benchmarks of other engines.</description>

  <dependencies>
    <!-- Only so that it is built first: Hive runs on its class path. -->
    <dependency>
      <groupId>io.tulip</groupId>
      <artifactId>tulip-cli</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.tulip</groupId>
      <artifactId>tulip-bundle</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
