package io.tulip.spark.interop;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.types.DataType;
import scala.Option;

/** Builds the few expressions that Tulip's rules need. */
public final class Expressions {
  private Expressions() {}

  public static NamedExpression named(Expression value, String name, ExprId id) {
    Object none = Scala.seq(List.of());
    return Scala.construct(Alias.class, value, name, id, none, Option.empty(), none);
  }

  /** One that fails for a value that does not fit, whatever the session's mode. */
  public static Expression cast(Expression value, DataType type, String zone) {
    return value.dataType().equals(type)
        ? value
        : new Cast(value, type, Option.apply(zone), EvalMode.ANSI());
  }
}
