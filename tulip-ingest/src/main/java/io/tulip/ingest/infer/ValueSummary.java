package io.tulip.ingest.infer;

import static java.util.Objects.requireNonNullElse;

import io.tulip.core.schema.ArrayType;
import io.tulip.core.schema.MapType;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.ScalarType.Kind;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.Type;
import io.tulip.ingest.records.KeyFilter;
import io.tulip.ingest.records.Tape;
import io.tulip.ingest.values.ScalarParsers;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A summary of all the values in one place. Summaries of batches merge into that of the input. */
final class ValueSummary implements Serializable {
  private static final long serialVersionUID = 1;

  /** Hive cannot print a deeper value, so what lies below this is kept as its JSON. */
  private static final int MAX_DEPTH = 12;

  final ScalarSummary scalars = new ScalarSummary();
  @Nullable ObjectSummary object;
  @Nullable ValueSummary element;
  @Nullable ScalarType declared;
  boolean hasNull;
  boolean tooDeep;

  void observe(Tape tape, int token, ScalarParsers parsers, int depth) {
    int kind = tape.kind(token);
    if (kind < Tape.OBJECT) {
      observeScalar(tape, token, parsers);
    } else if (depth > MAX_DEPTH) {
      tooDeep = true;
    } else if (kind == Tape.OBJECT) {
      object().observe(tape, token, parsers, depth);
    } else {
      ValueSummary elements = element();
      for (int each = token + 1, end = tape.after(token); each < end; each = tape.after(each)) {
        elements.observe(tape, each, parsers, depth + 1);
      }
    }
  }

  /** Or a NULL. */
  void observeScalar(Tape tape, int token, ScalarParsers parsers) {
    int kind = tape.kind(token);
    if (kind == Tape.NULL) {
      hasNull = true;
    } else {
      scalars.observe(kind, tape.text(token), parsers);
    }
  }

  /** Takes in a type that the input states. A struct without fields states nothing. */
  void declare(Type type) {
    if (type instanceof ScalarType scalar) {
      // Text and bytes are both strings in JSON, and only a string takes either unchanged.
      boolean clash =
          declared != null && (declared.kind() == Kind.BINARY) != (scalar.kind() == Kind.BINARY);
      declared = clash ? ScalarType.STRING : requireNonNullElse(declared, scalar);
    } else if (type instanceof ArrayType array) {
      element().declare(array.element());
    } else if (type instanceof MapType map) {
      object().declareMap(map.value());
    } else if (!type.equals(StructType.EMPTY)) {
      object().declare((StructType) type);
    }
  }

  void merge(ValueSummary other) {
    scalars.merge(other.scalars);
    hasNull |= other.hasNull;
    tooDeep |= other.tooDeep;
    if (other.declared != null) {
      declare(other.declared);
    }
    if (other.object != null) {
      object().merge(other.object);
    }
    if (other.element != null) {
      element().merge(other.element);
    }
  }

  /** For a column that leaves objects to its sibling. */
  ValueSummary withoutObjects() {
    ValueSummary others = new ValueSummary();
    others.scalars.merge(scalars);
    others.element = element;
    others.declared = declared;
    others.tooDeep = tooDeep;
    return others;
  }

  /** For that sibling. */
  ValueSummary objectsAlone() {
    ValueSummary objects = new ValueSummary();
    objects.object = object;
    return objects;
  }

  /** Forgets some keys, at any depth. */
  void remove(KeyFilter filter) {
    if (object != null) {
      object.remove(filter);
    }
    if (element != null) {
      element.remove(filter);
    }
  }

  /** How many keys have summaries of their own, at any depth. */
  int weight() {
    return (object == null ? 0 : object.weight()) + (element == null ? 0 : element.weight());
  }

  /** Folds some keys, of which there must be one. */
  void lighten() {
    if (object != null && 2 * object.weight() >= weight()) {
      object.lighten();
    } else {
      element().lighten();
    }
  }

  /** How many of scalar, object and array there are among the values. */
  int forms() {
    return (scalars.isEmpty() ? 0 : 1) + (object == null ? 0 : 1) + (element == null ? 0 : 1);
  }

  /** Whether nothing tells of a type. */
  boolean isBlank() {
    return forms() == 0 && declared == null && !tooDeep;
  }

  ObjectSummary object() {
    if (object == null) {
      object = new ObjectSummary();
    }
    return object;
  }

  private ValueSummary element() {
    if (element == null) {
      element = new ValueSummary();
    }
    return element;
  }
}
