package io.tulip.trino.metadata;

import static java.util.Objects.requireNonNull;

import io.trino.plugin.base.projection.ApplyProjectionUtil;
import io.trino.plugin.hive.HiveColumnHandle;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Variable;
import io.tulip.trino.table.TulipColumnHandle;
import io.tulip.trino.table.TulipTableHandle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Has a scan give the fields of structs as columns, so that their other fields are not read. */
final class Projections {
  private Projections() {}

  /** Empty if nothing would change. */
  static Optional<ProjectionApplicationResult<ConnectorTableHandle>> push(
      List<ConnectorExpression> projections,
      Map<String, ColumnHandle> columns,
      TulipTableHandle table) {
    Map<ColumnHandle, Assignment> outputs = new LinkedHashMap<>();
    Map<ConnectorExpression, Variable> variables = new HashMap<>();
    for (ConnectorExpression projection : projections) {
      for (ConnectorExpression use :
          ApplyProjectionUtil.extractSupportedProjectedColumns(projection)) {
        Assignment output =
            outputs.computeIfAbsent(
                columnOf(use, columns),
                column -> new Assignment(nameOf(column, outputs.size()), column, use.getType()));
        variables.put(use, new Variable(output.getVariable(), use.getType()));
      }
    }
    Set<HiveColumnHandle> stored = Statistics.storedColumns(outputs.keySet(), table);
    if (variables.keySet().stream().allMatch(Variable.class::isInstance)
        && stored.equals(table.hive().getProjectedColumns())) {
      return Optional.empty();
    }
    return Optional.of(
        new ProjectionApplicationResult<>(
            table.with(table.hive().withProjectedColumns(stored)),
            projections.stream()
                .map(each -> ApplyProjectionUtil.replaceWithNewVariables(each, variables))
                .toList(),
            List.copyOf(outputs.values()),
            false));
  }

  private static ColumnHandle columnOf(ConnectorExpression use, Map<String, ColumnHandle> columns) {
    var field = ApplyProjectionUtil.createProjectedColumnRepresentation(use);
    ColumnHandle column = requireNonNull(columns.get(field.getVariable().getName()));
    return field.isVariable()
        ? column
        : ((TulipColumnHandle) column).inner(field.getDereferenceIndices());
  }

  /** Distinct, and still telling in EXPLAIN. */
  private static String nameOf(ColumnHandle column, int number) {
    return (column instanceof HiveColumnHandle hive ? hive.getName() : column.toString())
        + "_"
        + number;
  }
}
