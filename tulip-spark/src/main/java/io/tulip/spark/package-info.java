/**
 * Spark's file format and session extension. Reading wraps the core's vectors and writing feeds its
 * writer; nothing is decoded, planned or converted here.
 */
package io.tulip.spark;
