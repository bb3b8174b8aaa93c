package io.tulip.core.plan;

import org.jspecify.annotations.Nullable;

/**
 * Joins two structs that number their fields independently, by the names that each has at a
 * version.
 *
 * @param remedy see {@link Source.Step}
 */
record NameMatch(int readerVersion, int writerVersion, @Nullable String remedy) {}
