/** Paths as users give them: local, or any Hadoop URI. Local ones load no Hadoop, to start fast. */
package io.tulip.cli.storage;
