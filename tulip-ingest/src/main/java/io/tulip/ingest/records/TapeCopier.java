package io.tulip.ingest.records;

import java.util.HashMap;
import java.util.Map;

/** Does the work of {@link Tape#copyWithout}. */
record TapeCopier(Tape tape) {
  void copy(int token, KeyFilter filter) {
    int kind = tape.kind(token);
    if (kind < Tape.OBJECT) {
      tape.repeat(token);
      return;
    }
    int copy = tape.open();
    tape.close(
        copy, kind, kind == Tape.ARRAY ? copyElements(token, filter) : copyEntries(token, filter));
  }

  private int copyElements(int array, KeyFilter filter) {
    for (int element = array + 1; element < tape.after(array); element = tape.after(element)) {
      copy(element, filter);
    }
    return tape.size(array);
  }

  /** Returns how many it kept. */
  private int copyEntries(int object, KeyFilter filter) {
    Map<String, Integer> values = new HashMap<>();
    int size = 0;
    for (int key = object + 1; key < tape.after(object); key = tape.after(key + 1)) {
      String name = tape.name(key);
      Integer earlier = values.putIfAbsent(name, key + 1);
      KeyFilter inner = filter.inside(name, tape.kind(key + 1));
      if (inner != null && (earlier == null || !areSame(earlier, key + 1))) {
        tape.repeat(key);
        copy(key + 1, inner);
        size++;
      }
    }
    return size;
  }

  private boolean areSame(int one, int other) {
    return tape.kind(one) == tape.kind(other)
        && (tape.kind(one) == Tape.NULL
            || tape.text(one).toString().equals(tape.text(other).toString()));
  }
}
