package io.tulip.spark.ddl;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Spark's parser, and what must happen to a statement before the analyzer sees it. */
public final class TulipParser {
  private TulipParser() {}

  /** A proxy, since each Spark's parser has other methods. */
  public static ParserInterface around(ParserInterface parser) {
    return (ParserInterface)
        Proxy.newProxyInstance(
            ParserInterface.class.getClassLoader(),
            new Class<?>[] {ParserInterface.class},
            (proxy, method, arguments) -> {
              Object parsed = parse(parser, method, arguments);
              return parsed instanceof LogicalPlan plan
                  ? ColumnChanges.holding(StoredAsTulip.spelledOut(plan, arguments[0].toString()))
                  : parsed;
            });
  }

  private static Object parse(ParserInterface parser, Method method, Object[] arguments)
      throws Throwable {
    try {
      return method.invoke(parser, arguments);
    } catch (InvocationTargetException failure) {
      if (method.getName().startsWith("parsePlan") && arguments[0] instanceof String sql) {
        for (String respelled : StoredAsTulip.respellings(sql)) {
          Object[] others = arguments.clone();
          others[0] = respelled;
          try {
            return method.invoke(parser, others);
          } catch (InvocationTargetException notThatOne) {
            // The statement's own fault is the one to report.
          }
        }
      }
      throw failure.getTargetException();
    }
  }
}
