package io.tulip.tables.job;

import java.io.Serializable;
import java.util.List;

/** A whole file that a task has left in its job's {@link JobDirectory}. */
public record TaskFile(List<String> partition, String name, long rows, long bytes)
    implements Serializable {}
