package io.tulip.core.row;

import io.tulip.core.plan.Skipped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One row's unknown IDs, held back because the row may yet be refused, or be decoded again. */
final class UnknownIds {
  private final List<String> structPaths = new ArrayList<>();
  private int[] ids = new int[8];

  void add(String structPath, int id) {
    int index = structPaths.size();
    if (index == ids.length) {
      ids = Arrays.copyOf(ids, 2 * index);
    }
    ids[index] = id;
    structPaths.add(structPath);
  }

  void clear() {
    structPaths.clear();
  }

  void reportTo(Skipped skipped) {
    for (int i = 0; i < structPaths.size(); i++) {
      skipped.unknownId(structPaths.get(i), ids[i], 1);
    }
  }
}
