package io.tulip.core.schema;

import java.util.List;

/** An array or a map: each value is a run of entries. */
public sealed interface ContainerType extends Type permits ArrayType, MapType {
  /** One side of an entry. A part that may be NULL is boxed on the wire. */
  record Part(Type type, boolean nullable) {}

  /** An array's element, or a map's key and value. */
  List<Part> parts();
}
