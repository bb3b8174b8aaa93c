package io.tulip.inputformat;

import io.tulip.core.plan.Projection;
import io.tulip.core.schema.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/**
 * Finds the nested fields that a task reads, from the filters and selects after its scan.
 *
 * <p>Hive's own list of nested paths is not safe to leave fields out by: for {@code f(s).a} it
 * names {@code s.a} alone, whatever else of {@code s} the function reads.
 */
final class FieldUses {
  private final List<List<String>> paths = new ArrayList<>();

  private FieldUses() {}

  /** Covers exactly these columns. */
  static Projection projection(MapWork work, List<Field> columns) {
    FieldUses uses = new FieldUses();
    boolean complete = work.getAliasToWork().values().stream().allMatch(uses::visit);
    Map<String, List<List<String>>> byColumn =
        uses.paths.stream().collect(Collectors.groupingBy(path -> Field.key(path.get(0))));
    List<List<String>> paths = new ArrayList<>();
    for (Field column : columns) {
      List<List<String>> used = complete ? byColumn.get(column.key()) : null;
      paths.addAll(used != null ? used : List.of(List.of(column.name())));
    }
    return Projection.of(paths);
  }

  /** Returns false if the scan's rows reach an operator that may read anything of them. */
  private boolean visit(Operator<?> operator) {
    if (operator.getConf() instanceof SelectDesc select && !select.isSelStarNoCompute()) {
      select.getColList().forEach(this::visit);
      return true;
    }
    if (operator.getConf() instanceof FilterDesc filter) {
      visit(filter.getPredicate());
    } else if (!(operator.getConf() instanceof TableScanDesc)) {
      return false;
    }
    return operator.getChildOperators().stream().allMatch(this::visit);
  }

  private void visit(ExprNodeDesc expression) {
    Deque<String> path = new ArrayDeque<>();
    ExprNodeDesc base = expression;
    for (; base instanceof ExprNodeFieldDesc field; base = field.getDesc()) {
      path.push(field.getFieldName());
    }
    if (base instanceof ExprNodeColumnDesc column) {
      path.push(column.getColumn());
      paths.add(List.copyOf(path));
    } else if (base.getChildren() != null) {
      base.getChildren().forEach(this::visit);
    }
  }
}
