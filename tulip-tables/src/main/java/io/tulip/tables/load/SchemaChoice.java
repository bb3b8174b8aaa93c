package io.tulip.tables.load;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Change;
import io.tulip.core.schema.Changes;
import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.LoggingSchema;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.tables.catalog.CatalogTable;
import io.tulip.tables.catalog.TableName;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which schema a run writes under. It changes nothing in the table. */
public record SchemaChoice(Policy policy, @Nullable LoggingSchema start) {
  /** What may happen to the table's schema. */
  public enum Policy {
    EVOLVE,
    KEEP
  }

  /** Reads all of the input, and gives a schema that continues the fields of a history. */
  interface Inference {
    LoggingSchema continuing(String name, StructType columns, CatalogTarget target)
        throws IOException;
  }

  /** The fields, retired ones too, before the input has had its say. */
  StructType fieldsOf(@Nullable CatalogTable table) {
    return table != null
        ? table.view().history().fields()
        : start != null ? start.fields() : StructType.EMPTY;
  }

  View forNewTable(TableName name, Inference inference) throws IOException {
    CatalogTarget target = new CatalogTarget(null);
    if (start == null) {
      if (policy == Policy.KEEP) {
        throw new TulipException(
            "there is no table " + name + " whose schema to keep; pass --schema");
      }
      return View.of(Evolution.start(inference.continuing(name.table(), StructType.EMPTY, target)));
    }
    History first = Evolution.start(start);
    return View.of(
        policy == Policy.KEEP
            ? first
            : Evolution.start(inference.continuing(first.name(), first.columns(), target)));
  }

  /** {@code frozen} hears of differences that the table cannot take, and may throw. */
  View forTable(CatalogTable table, Inference inference, Consumer<String> frozen)
      throws IOException {
    View view = table.view();
    if (policy == Policy.KEEP) {
      return view;
    }
    History history = view.history();
    CatalogTarget target = new CatalogTarget(table);
    LoggingSchema wanted = inference.continuing(history.name(), history.fields(), target);
    // Inference retypes only where the table has shown that no stored value is lost.
    History next = Evolution.LOSSY.apply(history, wanted);
    if (target.evolves()) {
      return View.of(next);
    }
    if (!next.equals(history)) {
      String repository = table.repository();
      String needs =
          Changes.between(history, next).stream()
              .map(Change::summary)
              .collect(Collectors.joining("; "));
      frozen.accept(
          repository == null
              ? "table %s has no history to evolve, and the input needs: %s. Change it with ALTER TABLE"
                  .formatted(table, needs)
              : "the schema of table %s is kept in %s, and the input needs: %s. Change it there with `tulip schema apply`, then run `tulip table sync`"
                  .formatted(table, repository, needs));
    }
    return view;
  }
}
