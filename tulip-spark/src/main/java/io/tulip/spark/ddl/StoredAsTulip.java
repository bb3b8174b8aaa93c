package io.tulip.spark.ddl;

import io.tulip.core.schema.PropertyForm;
import io.tulip.core.table.TulipProperties;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.interop.Scala;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.FormatClasses;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SerdeInfo;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedTableSpec;
import scala.Option;
import scala.Some;

/** Spells out {@code STORED AS TULIP}, which Spark parses but then finds in no list of its own. */
final class StoredAsTulip {
  private static final Pattern CLAUSE = Pattern.compile("(?i)\\bSTORED\\s+AS\\s+TULIP\\b");

  private StoredAsTulip() {}

  static LogicalPlan spelledOut(LogicalPlan plan, String sql) {
    if (!sql.toLowerCase(Locale.ROOT).contains("tulip")) {
      return plan;
    }
    // Spark 4.3 has this node for CREATE TABLE LIKE.
    if (plan.nodeName().equals("CreateTableLike")
        && Scala.call(plan, "serdeInfo") instanceof Some<?> given
        && given.get() instanceof SerdeInfo format
        && isStoredAsTulip(format)) {
      return Scala.copy(plan, Map.of("serdeInfo", Option.apply(spelledOut(format))));
    }
    return plan.transformAllExpressions(Scala.rewriting(StoredAsTulip::spellOut));
  }

  /**
   * For CREATE TABLE LIKE, whose format an older Spark looks up as it parses. The words may be in a
   * string too, so each place is tried alone: only the clause itself makes the statement parse.
   */
  static List<String> respellings(String sql) {
    String spelled =
        "ROW FORMAT SERDE '%s' STORED AS INPUTFORMAT '%s' OUTPUTFORMAT '%s'"
            .formatted(HiveStorage.SERDE, HiveStorage.INPUT_FORMAT, HiveStorage.OUTPUT_FORMAT);
    return CLAUSE
        .matcher(sql)
        .results()
        .map(clause -> sql.substring(0, clause.start()) + spelled + sql.substring(clause.end()))
        .toList();
  }

  private static Expression spellOut(Expression expression) {
    if (!(expression instanceof UnresolvedTableSpec table) || table.serde().isEmpty()) {
      return expression;
    }
    SerdeInfo given = table.serde().get();
    boolean storedAsTulip = isStoredAsTulip(given);
    if (storedAsTulip || given.serde().contains(HiveStorage.SERDE)) {
      // Here a broken history is an ordinary exception; in the SerDe it would have to be an Error.
      var unused = PropertyForm.read(Scala.javaMap(table.properties())::get);
      TulipProperties.requireKnown(Scala.javaMap(table.properties()).keySet());
    }
    return storedAsTulip
        ? expression.makeCopy(
            Scala.argumentsWith(table, table.serde(), Option.apply(spelledOut(given))))
        : expression;
  }

  private static boolean isStoredAsTulip(SerdeInfo format) {
    return format.storedAs().isDefined() && format.storedAs().get().equalsIgnoreCase("tulip");
  }

  private static SerdeInfo spelledOut(SerdeInfo given) {
    return new SerdeInfo(
        Option.empty(),
        Option.apply(new FormatClasses(HiveStorage.INPUT_FORMAT, HiveStorage.OUTPUT_FORMAT)),
        given.serde().isDefined() ? given.serde() : Option.apply(HiveStorage.SERDE),
        given.serdeProperties());
  }
}
