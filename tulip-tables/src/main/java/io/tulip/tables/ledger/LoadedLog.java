package io.tulip.tables.ledger;

import java.util.List;
import java.util.Map;

/**
 * How much of one log a table has. Each run that loads more of it adds the next state.
 *
 * @param key what it is filed under, which comes from its first lines
 * @param slot tells it from other logs of that key, from 1
 * @param state counts the runs that have loaded it, from 1
 * @param hash of the first {@code length} bytes of its text, which are what has been loaded
 * @param path where it was then; empty if it was not a file
 * @param partitions those that its rows went to, each with its {@linkplain Partitions#epoch epoch}
 */
public record LoadedLog(
    String key,
    int slot,
    long state,
    long length,
    String hash,
    String path,
    Map<List<String>, String> partitions) {}
