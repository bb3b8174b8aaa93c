package io.tulip.core.file;

import io.tulip.core.TulipException;
import io.tulip.core.scalar.Domain;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.vector.Scalars;
import io.tulip.core.vector.StructVector;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A {@link Filter} that is bound to a file's columns, and tests single rows. */
final class RowFilter {
  private final StructType columns;

  /** The columns that the filter reads. */
  final Set<String> names = new HashSet<>();

  final Test test;

  interface Test {
    boolean passes(StructVector batch, int row);
  }

  /** Fails for a column that is missing, or cannot be compared with its literal. */
  RowFilter(Filter filter, StructType columns) {
    this.columns = columns;
    test = bind(filter);
  }

  static int positionOf(String name, StructType columns) {
    List<String> keys = columns.fields().stream().map(Field::key).toList();
    if (!keys.contains(Field.key(name))) {
      throw new TulipException(
          "there is no column " + name + "; there are " + String.join(", ", keys));
    }
    return keys.indexOf(Field.key(name));
  }

  private Test bind(Filter filter) {
    if (filter instanceof Filter.And and) {
      List<Test> all = and.all().stream().map(this::bind).toList();
      return (batch, row) -> all.stream().allMatch(each -> each.passes(batch, row));
    }
    if (filter instanceof Filter.Or or) {
      List<Test> any = or.any().stream().map(this::bind).toList();
      return (batch, row) -> any.stream().anyMatch(each -> each.passes(batch, row));
    }
    if (filter instanceof Filter.Nullness nullness) {
      int column = use(nullness.column());
      return (batch, row) -> batch.child(column).isNull(row) == nullness.isNull();
    }
    Filter.Comparison comparison = (Filter.Comparison) filter;
    int column = use(comparison.column());
    Domain domain = comparable(columns.fields().get(column), comparison.literal());
    return (batch, row) -> {
      if (batch.child(column).isNull(row)) {
        return false;
      }
      int order = compare(Scalars.read(domain, batch.child(column), row), comparison.literal());
      return comparison.operator().admits(order, order);
    };
  }

  private int use(String name) {
    names.add(name);
    return positionOf(name, columns);
  }

  private static Domain comparable(Field column, Object literal) {
    if (column.type() instanceof ScalarType scalar) {
      Class<?> wanted =
          switch (scalar.shape()) {
            case TEXT, BINARY -> byte[].class;
            case DATE, TIMESTAMP -> LocalDateTime.class;
            default -> Number.class;
          };
      if (wanted.isInstance(literal)) {
        return scalar.domain();
      }
    }
    throw new TulipException(
        "column %s is %s, and cannot be compared with a value of another kind"
            .formatted(column.name(), column.type().brief()));
  }

  /** As in Spark, the two zeros are equal, and NaN is above every other number. */
  private static int compare(Object value, Object literal) {
    if (value instanceof byte[] bytes) {
      return Arrays.compareUnsigned(bytes, (byte[]) literal);
    }
    if (value instanceof LocalDateTime time) {
      return time.compareTo((LocalDateTime) literal);
    }
    if (value instanceof BigDecimal exact && literal instanceof BigDecimal other) {
      return exact.compareTo(other);
    }
    return Double.compare(
        ((Number) value).doubleValue() + 0.0, ((Number) literal).doubleValue() + 0.0);
  }
}
