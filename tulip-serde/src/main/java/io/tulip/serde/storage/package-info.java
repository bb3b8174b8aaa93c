/** Tulip's files, directories and repositories on Hadoop's file systems. */
package io.tulip.serde.storage;
