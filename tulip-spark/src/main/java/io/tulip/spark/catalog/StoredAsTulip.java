package io.tulip.spark.catalog;

import io.tulip.core.schema.PropertyForm;
import io.tulip.core.table.TulipProperties;
import io.tulip.spark.interop.Scala;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Locale;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.FormatClasses;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SerdeInfo;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedTableSpec;
import scala.Option;

/** Spells out {@code STORED AS TULIP}, which Spark parses but then finds in no list of its own. */
public final class StoredAsTulip {
  private StoredAsTulip() {}

  /** A proxy, since each Spark's parser has other methods. */
  public static ParserInterface around(ParserInterface parser) {
    return (ParserInterface)
        Proxy.newProxyInstance(
            ParserInterface.class.getClassLoader(),
            new Class<?>[] {ParserInterface.class},
            (proxy, method, arguments) -> {
              try {
                Object parsed = method.invoke(parser, arguments);
                return parsed instanceof LogicalPlan plan && mentionsTulip(arguments[0])
                    ? plan.transformAllExpressions(Scala.rewriting(StoredAsTulip::spellOut))
                    : parsed;
              } catch (InvocationTargetException e) {
                throw Objects.requireNonNullElse(e.getCause(), e);
              }
            });
  }

  private static boolean mentionsTulip(Object sql) {
    return sql.toString().toLowerCase(Locale.ROOT).contains("tulip");
  }

  private static Expression spellOut(Expression expression) {
    if (!(expression instanceof UnresolvedTableSpec table) || table.serde().isEmpty()) {
      return expression;
    }
    SerdeInfo given = table.serde().get();
    boolean storedAsTulip =
        given.storedAs().isDefined() && given.storedAs().get().equalsIgnoreCase("tulip");
    if (storedAsTulip || given.serde().contains(HiveStorage.SERDE)) {
      // Here a broken history is an ordinary exception; in the SerDe it would have to be an Error.
      var unused = PropertyForm.read(Scala.javaMap(table.properties())::get);
      TulipProperties.requireKnown(Scala.javaMap(table.properties()).keySet());
    }
    if (!storedAsTulip) {
      return expression;
    }
    SerdeInfo spelled =
        new SerdeInfo(
            Option.empty(),
            Option.apply(new FormatClasses(HiveStorage.INPUT_FORMAT, HiveStorage.OUTPUT_FORMAT)),
            given.serde().isDefined() ? given.serde() : Option.apply(HiveStorage.SERDE),
            given.serdeProperties());
    return expression.makeCopy(Scala.argumentsWith(table, table.serde(), Option.apply(spelled)));
  }
}
