/**
 * A file logger's unfinished files, and their recovery after a crash. Applications use {@code
 * FileLogger}, not this package.
 */
package io.tulip.logger.file;
