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

  /** The fields, retired ones too, before the input has had its say. */
  StructType fieldsOf(@Nullable CatalogTable table) {
    return table != null
        ? table.view().history().fields()
        : start != null ? start.fields() : StructType.EMPTY;
  }

  /** {@code frozen} hears of differences that the table cannot take, and may throw. */
  View viewFor(
      TableName name, @Nullable CatalogTable table, Inferring inference, Consumer<String> frozen)
      throws IOException {
    return table == null ? forNewTable(name, inference) : forTable(table, inference, frozen);
  }

  private View forNewTable(TableName name, Inferring inference) throws IOException {
    CatalogTarget target = new CatalogTarget(null);
    if (policy == Policy.KEEP) {
      return startOfNewTable(name);
    }
    String schemaName = start == null ? name.table() : start.name();
    StructType fields = start == null ? StructType.EMPTY : Evolution.start(start).columns();
    return View.of(Evolution.start(inference.continuing(schemaName, fields, target)));
  }

  View startOfNewTable(TableName name) {
    if (start == null) {
      throw new TulipException(
          "there is no table " + name + " whose schema to keep; pass --schema");
    }
    return View.of(Evolution.start(start));
  }

  private View forTable(CatalogTable table, Inferring inference, Consumer<String> frozen)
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
