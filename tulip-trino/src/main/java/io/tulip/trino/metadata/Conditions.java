package io.tulip.trino.metadata;

import io.airlift.slice.Slice;
import io.trino.plugin.base.expression.ConnectorExpressions;
import io.trino.plugin.hive.HiveColumnHandle;
import io.trino.plugin.hive.HiveTableHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.StandardFunctions;
import io.trino.spi.expression.Variable;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.VarcharType;
import io.tulip.trino.table.Pushdown;
import io.tulip.trino.table.TulipColumnHandle;
import io.tulip.trino.table.TulipTableHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives the Hive connector a condition's part on partition keys, and the reader the rest. */
final class Conditions {
  private Conditions() {}

  /** Empty if the table knew it all. */
  static Optional<ConstraintApplicationResult<ConnectorTableHandle>> push(
      Constraint condition,
      TulipTableHandle table,
      ConnectorMetadata hive,
      ConnectorSession session) {
    if (table.isOneRow()) {
      return Optional.empty();
    }
    TupleDomain<ColumnHandle> onRows =
        condition.getSummary().filter((column, domain) -> column instanceof TulipColumnHandle);
    List<ConnectorExpression> parts =
        ConnectorExpressions.extractConjuncts(condition.getExpression());
    Pushdown pushdown =
        table
            .pushdown()
            .and(
                onRows.transformKeys(TulipColumnHandle.class::cast),
                parts.stream()
                    .flatMap(part -> likeOf(part, condition.getAssignments()).stream())
                    .toList());
    var pruned = hive.applyFilter(session, table.hive(), onFiles(condition, parts));
    if (pruned.isEmpty() && pushdown.equals(table.pushdown())) {
      return Optional.empty();
    }
    return Optional.of(
        new ConstraintApplicationResult<>(
            table
                .with(pushdown)
                .with(
                    pruned
                        .map(result -> (HiveTableHandle) result.getHandle())
                        .orElse(table.hive())),
            pruned
                .map(result -> result.getRemainingFilter().intersect(onRows))
                .orElse(condition.getSummary()),
            condition.getExpression(),
            false));
  }

  /** The part that is about partition keys and hidden columns alone. */
  private static Constraint onFiles(Constraint condition, List<ConnectorExpression> parts) {
    Map<String, ColumnHandle> columns = new HashMap<>(condition.getAssignments());
    columns.values().removeIf(TulipColumnHandle.class::isInstance);
    return new Constraint(
        condition.getSummary().filter((column, domain) -> column instanceof HiveColumnHandle),
        ConnectorExpressions.and(
            parts.stream()
                .filter(
                    part ->
                        ConnectorExpressions.extractVariables(part).stream()
                            .allMatch(variable -> columns.containsKey(variable.getName())))
                .toList()),
        columns);
  }

  private static Optional<Pushdown.Like> likeOf(
      ConnectorExpression test, Map<String, ColumnHandle> columns) {
    return test instanceof Call call
            && call.getFunctionName().equals(StandardFunctions.LIKE_FUNCTION_NAME)
            && call.getArguments().size() == 2
            && call.getArguments().get(0) instanceof Variable variable
            && columns.get(variable.getName()) instanceof TulipColumnHandle column
            && column.type() instanceof VarcharType
            && call.getArguments().get(1) instanceof Constant constant
            && constant.getValue() instanceof Slice pattern
        ? Optional.of(new Pushdown.Like(column, pattern.toStringUtf8()))
        : Optional.empty();
  }
}
