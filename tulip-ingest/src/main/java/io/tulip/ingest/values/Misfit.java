package io.tulip.ingest.values;

/** Why one record cannot be loaded. A run may meet millions, so it has no stack trace. */
public final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  private String field = "";

  public Misfit(String reason) {
    super(reason, null, false, false);
  }

  /** Called on the way out of each object, with the key that was being read. */
  public Misfit under(String key) {
    field = field.isEmpty() ? key : key + "." + field;
    return this;
  }

  /** The keys from the record down to the value; empty if the fault is the whole record's. */
  public String field() {
    return field;
  }
}
