<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tulip</groupId>
    <artifactId>tulip-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tulip-spark</artifactId>
  <description>Spark's columnar reader and writer, and the session extension.</description>

  <dependencies>
    <dependency>
      <groupId>io.tulip</groupId>
      <artifactId>tulip-inputformat</artifactId>
    </dependency>
    <!-- Spark has the libraries that ingestion needs for JSON. -->
    <dependency>
      <groupId>io.tulip</groupId>
      <artifactId>tulip-tables</artifactId>
      <exclusions>
        <exclusion><groupId>org.apache.avro</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.commons</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.tukaani</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- The same class files run on Spark 3.5 with Scala 2.12: see the class Scala. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
