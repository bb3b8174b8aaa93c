<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tulip</groupId>
    <artifactId>it-tests-spark</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>it-tests-spark-4.1</artifactId>

  <properties>
    <spark.version>4.1.4</spark.version>
    <scala.binary.version>2.13</scala.binary.version>
    <!-- This Spark's own. -->
    <jackson.version>2.21.2</jackson.version>
    <iceberg.phase>integration-test</iceberg.phase>
    <iceberg.runtime>iceberg-spark-runtime-4.1_2.13</iceberg.runtime>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <includes>
            <include>${short.run}</include>
          </includes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
