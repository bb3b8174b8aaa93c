package io.tulip.ingest.infer;

import static java.util.Objects.requireNonNull;

import io.tulip.core.schema.Attributes;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.ingest.encode.DroppedKeys;
import io.tulip.ingest.values.ColumnNames;
import io.tulip.ingest.values.Conventions;
import io.tulip.ingest.values.KeyColumns;
import io.tulip.ingest.values.Sibling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the summary of objects into a struct's fields. A column that is there already keeps its
 * kind, and gains siblings for the values that it cannot hold.
 *
 * @param table null if the input stands alone, and every field gets its type now
 * @param settled collects the conventions that a field's own values show
 */
record TypeChooser(
    Conventions conventions,
    Consumer<String> notes,
    @Nullable TargetTable table,
    Map<String, Conventions> settled) {

  /** {@code past} has the struct's retired fields too. No live one is dropped. */
  StructType struct(String path, ObjectSummary object, StructType past, Set<String> reserved) {
    Map<String, Field> fields = new LinkedHashMap<>();
    past.live().fields().forEach(field -> fields.put(field.key(), field));
    ColumnNames names = new ColumnNames(past);
    boolean overflows = names.overflow() != null;
    boolean hasOthers =
        !fields.isEmpty() || object.keys.values().stream().anyMatch(summary -> !summary.isBlank());
    FieldNamer naming = new FieldNamer(past, names, object.keys.keySet(), reserved);
    object.keys.forEach(
        (key, summary) -> {
          KeyColumns columns = naming.columnsOf(key);
          if (columns != null) {
            extend(path, key, summary, columns, naming)
                .forEach(field -> fields.put(field.key(), field));
            return;
          }
          Field field = naming.newField(key, tableCanEvolve());
          if (summary.isBlank() && table != null && hasOthers) {
            table.leaveOut(field.path(path));
          } else if (!(overflows && ObjectSummary.looksLikeData(key))) {
            fields.put(field.key(), new FieldTyper(this, path, field).first(summary));
          }
        });
    if (object.hasRest() && !overflows) {
      Field overflow = ColumnNames.OVERFLOW.withName(naming.spareName(ColumnNames.OVERFLOW.name()));
      fields.put(overflow.key(), overflow);
    }
    return new StructType(List.copyOf(fields.values()));
  }

  boolean tableCanEvolve() {
    return table != null && table.evolves();
  }

  /** A key's columns, as they must be to hold its new values. */
  private List<Field> extend(
      String path, String key, ValueSummary summary, KeyColumns columns, FieldNamer naming) {
    if (columns.isDropped()) {
      return List.of();
    }
    FieldTyper main = new FieldTyper(this, path, columns.main());
    List<Field> fields = new ArrayList<>();
    if (main.replacesGuess(summary)) {
      return List.of(withKnownKey(main.field(), key));
    }
    boolean divertsObjects = summary.object != null && !columns.mainTakesObjects();
    boolean needsText = !main.widen(divertsObjects ? summary.withoutObjects() : summary);
    if (divertsObjects && columns.main().type().innerStruct() != null) {
      // One object where an array of them was must not bring back what was dropped from those.
      requireNonNull(summary.object).remove(new DroppedKeys(columns.main().type()));
    }
    boolean addsSibling = false;
    Field struct = columns.struct();
    if (divertsObjects && struct == null) {
      Field added = newSibling(Sibling.STRUCT, columns, naming);
      fields.add(new FieldTyper(this, path, added).first(summary.objectsAlone()));
      addsSibling = true;
    } else if (divertsObjects && struct != null && !struct.isRetired()) {
      FieldTyper sibling = new FieldTyper(this, path, struct);
      needsText |= !sibling.widen(summary.objectsAlone());
      fields.add(sibling.field());
    }
    if (needsText && columns.text() == null) {
      fields.add(newSibling(Sibling.TEXT, columns, naming));
      addsSibling = true;
    }
    Field field = withKnownKey(main.field(), key);
    // Siblings find their column by its key, which must then outlast a rename.
    boolean needsKey = addsSibling && tableCanEvolve() && field.attribute(Attributes.KEY) == null;
    fields.add(0, needsKey ? field.withAttribute(Attributes.KEY, columns.key()) : field);
    return fields;
  }

  /** A key that only a comment has told of is certain once an input has it. */
  private Field withKnownKey(Field field, String key) {
    return tableCanEvolve() && key.equals(field.attribute(Attributes.LIKELY_KEY))
        ? field.withAttribute(Attributes.KEY, key).withAttribute(Attributes.LIKELY_KEY, "")
        : field;
  }

  private static Field newSibling(Sibling sibling, KeyColumns columns, FieldNamer naming) {
    return Field.of(
            0, naming.spareName(columns.main().name() + sibling.suffix()), ScalarType.STRING)
        .withAttribute(Attributes.KEY, columns.key())
        .withAttribute(Attributes.SIBLING, sibling.word());
  }
}
