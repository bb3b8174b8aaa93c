/** The whole road of a row: from an application, over Kafka and through Spark, to a table. */
package io.tulip.example;
