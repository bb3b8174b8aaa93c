/**
 * The Hive SerDe. One set of classes links against Hive 4 and against Hive 2.3, which Spark runs;
 * only {@link io.tulip.serde.Temporals} differs between them.
 */
package io.tulip.serde;
