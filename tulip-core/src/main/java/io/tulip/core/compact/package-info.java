/**
 * What compaction leaves in a directory, and what readers make of it. Start at {@link
 * io.tulip.core.compact.Swap}.
 */
package io.tulip.core.compact;
