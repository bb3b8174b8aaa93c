package io.tulip.ingest.values;

/** Why one record cannot be loaded. A run may meet millions, so it has no stack trace. */
public final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Kind kind;
  private String field = "";

  /** What could still be done about it. */
  public enum Kind {
    /** A sound value is not of its column's type, and a sibling may take it. */
    TYPE,
    /** A key is repeated, which does no harm if its value is too. */
    REPEAT,
    OTHER
  }

  public Misfit(String reason) {
    this(Kind.OTHER, reason);
  }

  public Misfit(Kind kind, String reason) {
    super(reason, null, false, false);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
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
