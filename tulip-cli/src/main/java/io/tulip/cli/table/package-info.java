/** The SQL that makes a table for a schema and publishes new versions to it. */
package io.tulip.cli.table;
