package io.tulip.spark.scan;

import io.tulip.core.file.Filter;
import io.tulip.core.file.Filter.Operator;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.Type;
import io.tulip.core.schema.View;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualNullSafe;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.sources.StringStartsWith;
import org.jspecify.annotations.Nullable;

/** Spark's pushed-down predicates as a {@link Filter}. What is in doubt rules nothing out. */
final class SparkFilters {
  private final Map<String, Type> columns = new HashMap<>();

  SparkFilters(View view) {
    view.columns().fields().forEach(field -> columns.put(field.key(), field.type()));
  }

  Filter allOf(List<org.apache.spark.sql.sources.Filter> predicates) {
    return join(true, predicates.stream().map(each -> translate(each, false)));
  }

  /** The rows for which the predicate is true or, if negated, false. */
  private Filter translate(org.apache.spark.sql.sources.Filter predicate, boolean negated) {
    if (predicate instanceof Not not) {
      return translate(not.child(), !negated);
    } else if (predicate instanceof And and) {
      return join(!negated, Stream.of(and.left(), and.right()).map(p -> translate(p, negated)));
    } else if (predicate instanceof Or or) {
      return join(negated, Stream.of(or.left(), or.right()).map(p -> translate(p, negated)));
    } else if (predicate instanceof IsNull test) {
      return new Filter.Nullness(test.attribute(), !negated);
    } else if (predicate instanceof IsNotNull test) {
      return new Filter.Nullness(test.attribute(), negated);
    } else if (predicate instanceof EqualTo test) {
      return compare(test.attribute(), Operator.EQUAL, test.value(), negated);
    } else if (predicate instanceof LessThan test) {
      return compare(test.attribute(), Operator.LESS, test.value(), negated);
    } else if (predicate instanceof LessThanOrEqual test) {
      return compare(test.attribute(), Operator.LESS_OR_EQUAL, test.value(), negated);
    } else if (predicate instanceof GreaterThan test) {
      return compare(test.attribute(), Operator.GREATER, test.value(), negated);
    } else if (predicate instanceof GreaterThanOrEqual test) {
      return compare(test.attribute(), Operator.GREATER_OR_EQUAL, test.value(), negated);
    } else if (predicate instanceof In test) {
      return join(
          negated,
          Arrays.stream(test.values())
              .map(value -> compare(test.attribute(), Operator.EQUAL, value, negated)));
    } else if (predicate instanceof EqualNullSafe test && !negated) {
      return compare(test.attribute(), Operator.EQUAL, test.value(), false);
    } else if (predicate instanceof StringStartsWith test && !negated) {
      return startsWith(test.attribute(), test.value());
    }
    return Filter.ANY;
  }

  private static Filter join(boolean all, Stream<Filter> filters) {
    return all ? new Filter.And(filters.toList()) : new Filter.Or(filters.toList());
  }

  private Filter compare(
      String column, Operator operator, @Nullable Object value, boolean negated) {
    Object literal = literal(column, value);
    return literal == null
        ? Filter.ANY
        : new Filter.Comparison(column, negated ? operator.negated() : operator, literal);
  }

  private Filter startsWith(String column, String prefix) {
    if (!(literal(column, prefix) instanceof byte[] least) || least.length == 0) {
      return Filter.ANY;
    }
    // UTF-8 has no byte 0xff, so this never carries.
    byte[] beyond = least.clone();
    beyond[beyond.length - 1]++;
    return new Filter.And(
        List.of(
            new Filter.Comparison(column, Operator.GREATER_OR_EQUAL, least),
            new Filter.Comparison(column, Operator.LESS, beyond)));
  }

  private @Nullable Object literal(String column, @Nullable Object value) {
    return value != null && columns.get(Field.key(column)) instanceof ScalarType type
        ? Literals.of(type.shape(), value)
        : null;
  }
}
