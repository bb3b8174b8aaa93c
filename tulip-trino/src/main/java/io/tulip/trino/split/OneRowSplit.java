package io.tulip.trino.split;

import io.trino.spi.connector.ConnectorSplit;

/** The only split of a scan whose aggregates are known. Its row has no columns. */
public record OneRowSplit() implements ConnectorSplit {
  @Override
  public long getRetainedSizeInBytes() {
    return 0;
  }
}
