package io.tulip.spark.rows;

import io.tulip.core.scalar.DecimalDomain;
import io.tulip.spark.interop.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Writes the loop that hands a scan's rows to the rest of its stage.
 *
 * <p>Spark's own loop calls two getters for each value and branches on NULL between them. This one
 * takes each column's arrays once a batch, and reads a primitive whether it is NULL or not.
 */
final class RowLoop {
  private static final String CONSTANT = ConstantColumnVector.class.getName();

  private final TulipToRowExec operator;
  private final CodegenContext context;
  private final String row;
  private final String next;
  private final String size;

  // What each new batch runs, to point the generated class's fields at its columns.
  private final StringBuilder bindings = new StringBuilder();

  RowLoop(TulipToRowExec operator, CodegenContext context) {
    this.operator = operator;
    this.context = context;
    row = context.freshName("row");
    next = field("int", "next");
    size = field("int", "size");
  }

  /** A stage that has filled its output leaves the loop, and comes back to it at the next row. */
  String source() {
    String consume = operator.parent() instanceof WholeStageCodegenExec ? wholeRow() : byValue();
    String pause = "if (shouldStop()) { %s = %s + 1; return; }".formatted(next, row);
    return """
           while (%1$s (%2$s < %3$s || %4$s())) {
             for (int %5$s = %2$s, %6$s = %3$s; %5$s < %6$s; %5$s++) {
               %7$s
               %8$s
             }
             %2$s = %3$s;
           }
           """
        .formatted(
            operator.limitNotReachedCond(),
            next,
            size,
            nextBatchMethod(),
            row,
            context.freshName("end"),
            consume,
            operator.needStopCheck() ? pause : "");
  }

  private String nextBatchMethod() {
    String name = context.freshName("nextBatch");
    String input =
        context.addMutableState(
            "scala.collection.Iterator", "input", field -> field + " = inputs[0];", true, true);
    String method =
        """
        private boolean %1$s() {
          if (!%2$s.hasNext()) {
            return false;
          }
          %3$s batch = (%3$s) %2$s.next();
          %4$s = 0;
          %5$s = batch.numRows();
          %6$s.add(%5$s);
          %7$s.add(1);
          %8$s
          return true;
        }
        """
            .formatted(
                name,
                input,
                ColumnarBatch.class.getName(),
                next,
                size,
                operator.metricTerm(context, "numOutputRows"),
                operator.metricTerm(context, "numInputBatches"),
                bindings);
    return context.addNewFunction(name, method, false);
  }

  /** A stage of nothing but the scan needs no value, only the rows. */
  private String wholeRow() {
    String type = UnsafeRows.class.getName();
    String rows =
        context.addMutableState(
            type, "rows", field -> field + " = new " + type + "();", true, true);
    bindings.append(rows).append(".load(batch);\n");
    return "append(%s.get(%s));".formatted(rows, row);
  }

  private String byValue() {
    return Scala.call(operator, "consume", context, Scala.seq(values()), null).toString();
  }

  private List<ExprCode> values() {
    List<Attribute> columns = Scala.list(operator.output());
    Option<?> vectorTypes = operator.scan().vectorTypes();
    List<String> classes = Scala.list(vectorTypes.get());
    List<ExprCode> values = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      String vector = classes.get(i);
      String column = bound(vector, "column", "(" + vector + ") batch.column(" + i + ")");
      values.add(value(column, columns.get(i).dataType(), !vector.equals(CONSTANT)));
    }
    return values;
  }

  /** The columns that are not Tulip's own hold a partition's values, or a file's metadata. */
  private ExprCode value(String column, DataType type, boolean isOwn) {
    String isNull = context.freshName("isNull");
    String value = context.freshName("value");
    String javaType = CodeGenerator.javaType(type);
    String test =
        isOwn ? element("boolean", column, "nulls") : "%s.isNullAt(%s)".formatted(column, row);
    String direct = isOwn ? directRead(column, type) : null;
    String read = direct != null ? direct : CodeGenerator.getValueFromVector(column, type, row);
    if (direct == null || !CodeGenerator.isPrimitiveType(type)) {
      read = "%s ? %s : %s".formatted(isNull, CodeGenerator.defaultValue(type, false), read);
    }
    String code = "boolean %s = %s;\n%s %s = %s;".formatted(isNull, test, javaType, value, read);
    return new ExprCode(
        Scala.construct(CodeBlock.class, Scala.seq(List.of(code)), Scala.seq(List.of())),
        JavaCode.isNullVariable(isNull),
        JavaCode.variable(value, type));
  }

  /** Null for the types that are left to Spark's getters. */
  private @Nullable String directRead(String column, DataType type) {
    Supplier<String> bits = () -> element("long", column, "values");
    if (type instanceof DecimalType decimal) {
      return decimal.precision() > DecimalDomain.MAX_LONG_DIGITS
          ? null
          : "Decimal.createUnsafe(%s, %s, %s)"
              .formatted(bits.get(), decimal.precision(), decimal.scale());
    }
    String javaType = CodeGenerator.javaType(type);
    return switch (javaType) {
      case "boolean" -> bits.get() + " != 0";
      case "byte", "short", "int" -> "(%s) %s".formatted(javaType, bits.get());
      // A file may count a timestamp in another unit than Spark.
      case "long" -> type instanceof LongType ? bits.get() : null;
      case "float", "double" -> "(%s) Double.longBitsToDouble(%s)".formatted(javaType, bits.get());
      case "UTF8String" -> "%s.string(%s)".formatted(column, bits.get());
      case "InternalRow" -> "%s.struct(%s)".formatted(column, row);
      case "ArrayData" -> "%s.array(%s)".formatted(column, row);
      case "MapData" -> "%s.map(%s)".formatted(column, row);
      default -> null;
    };
  }

  /** The row's element of the array that one of a column's methods returns. */
  private String element(String type, String column, String method) {
    return "%s[%s]".formatted(bound(type + "[]", method, column + "." + method + "()"), row);
  }

  private String bound(String type, String name, String expression) {
    String field = field(type, name);
    bindings.append(field).append(" = ").append(expression).append(";\n");
    return field;
  }

  /** Spark would gather fields of one type in an array, at the cost of a load and a check. */
  private String field(String type, String name) {
    return context.addMutableState(type, name, unused -> "", true, true);
  }
}
