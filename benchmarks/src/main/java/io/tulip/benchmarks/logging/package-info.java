/** Libraries with which an application logs an object as bytes, and reads it back. */
package io.tulip.benchmarks.logging;
