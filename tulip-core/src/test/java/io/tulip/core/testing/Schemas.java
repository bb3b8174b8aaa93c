package io.tulip.core.testing;

import io.tulip.core.schema.History;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;

/** Schemas from a few words. */
public final class Schemas {
  private Schemas() {}

  public static Type type(String spelling) {
    return view(1, "1: a " + spelling).columns().fields().get(0).type();
  }

  /** The newest version of a history that has these fields. */
  public static View view(int version, String fields) {
    return View.of(History.parse("t v" + version + " { " + fields + " }"));
  }

  /** A table without a history. */
  public static View byName(String fields) {
    return View.byName("t", view(1, fields).columns());
  }
}
