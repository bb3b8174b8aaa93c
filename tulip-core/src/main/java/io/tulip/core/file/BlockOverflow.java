package io.tulip.core.file;

import io.tulip.core.Internal;
import io.tulip.core.TulipException;

/** A block cannot take a row. If it has no other rows, no block can. */
@Internal
public final class BlockOverflow extends TulipException {
  private static final long serialVersionUID = 1;

  BlockOverflow(int limit, String what) {
    super("a row has more than the limit of %d %s; split it".formatted(limit, what));
  }
}
