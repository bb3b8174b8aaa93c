package io.tulip.core.scalar;

/** How engines and applications hold a scalar. Their adapters switch on this, and not on types. */
public enum Shape {
  BOOLEAN,
  INTEGER,
  FLOATING,
  DECIMAL,
  TEXT,
  BINARY,
  DATE,
  TIMESTAMP
}
