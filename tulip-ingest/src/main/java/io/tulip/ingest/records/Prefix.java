package io.tulip.ingest.records;

/**
 * The first so many bytes of an input's text.
 *
 * @param hash their SHA-256, by which later runs know them
 * @param checksum their CRC32C, which is enough to notice a change during a run
 * @param cutsLine whether they end inside a line of cells or of a log
 */
public record Prefix(long length, String hash, long checksum, boolean cutsLine) {}
