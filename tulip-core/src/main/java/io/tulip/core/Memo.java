package io.tulip.core;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Remembers the most recently used results of a slow, pure function. Thread-safe. */
@Internal
public final class Memo<K, V> {
  private static final int CAPACITY = 64;

  private final Function<K, V> function;
  private final Map<K, V> results = new LinkedHashMap<>(CAPACITY, 0.75f, true);

  public Memo(Function<K, V> function) {
    this.function = function;
  }

  public synchronized V apply(K key) {
    V result = results.computeIfAbsent(key, function);
    if (results.size() > CAPACITY) {
      results.remove(results.keySet().iterator().next());
    }
    return result;
  }
}
