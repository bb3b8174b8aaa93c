package io.tulip.spark.table;

import io.tulip.core.TulipException;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.View;
import io.tulip.core.sink.Slot;
import io.tulip.core.wire.ValueWriter;
import io.tulip.spark.catalog.HiveStorage;
import io.tulip.spark.interop.Expressions;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.types.ColumnList;
import io.tulip.spark.types.NewColumns;
import io.tulip.spark.types.TableTypes;
import io.tulip.spark.write.StructEncoder;
import io.tulip.tables.job.ViewText;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection$;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * How a query's rows become a table's, as the driver sends it to each task. Columns match by name,
 * and those that the query lacks are NULL.
 */
final class RowPlan implements Serializable {
  private static final long serialVersionUID = 1;

  private final ViewText view;
  private final StructType data;
  private final int[] ordinals;
  // Empty if every column has the table's type already.
  private final ArrayList<Expression> casts = new ArrayList<>();
  private final ArrayList<Expression> keys = new ArrayList<>();
  private final ArrayList<Expression> keyTexts = new ArrayList<>();

  /** Refuses what every task would. */
  RowPlan(StructType query, CatalogTable table, View view, String zone) {
    this.view = ViewText.of(view);
    StructType shown =
        CharVarcharUtils.replaceCharVarcharWithStringInSchema(HiveStorage.shownSchema(table));
    StructField[] columns = ((StructType) TableTypes.conformed("", query, shown)).fields();
    if (!Arrays.equals(columns, query.fields())) {
      for (int i = 0; i < columns.length; i++) {
        casts.add(Expressions.cast(at(i, query.fields()[i]), columns[i].dataType(), zone));
      }
    }
    List<String> names = Stream.of(columns).map(column -> Field.key(column.name())).toList();
    List<String> keyNames = HiveStorage.partitionKeys(table);
    for (String key : keyNames) {
      int ordinal = names.indexOf(key);
      if (ordinal < 0) {
        throw new TulipException("the rows lack its partition column " + key);
      }
      keyTexts.add(Expressions.cast(at(keys.size(), columns[ordinal]), DataTypes.StringType, zone));
      keys.add(at(ordinal, columns[ordinal]));
    }
    ordinals =
        IntStream.range(0, columns.length).filter(i -> !keyNames.contains(names.get(i))).toArray();
    data =
        new StructType(
            IntStream.of(ordinals).mapToObj(i -> columns[i]).toArray(StructField[]::new));
    List<String> missing =
        ordinals.length == 0
            ? List.of()
            : NewColumns.of(view.columns(), ColumnList.view(data).columns()).paths();
    if (!missing.isEmpty()) {
      throw new TulipException("it has no column " + missing.get(0))
          .withRemedy("Add it with ALTER TABLE, or set the option mergeSchema");
    }
    var unused = encoder(view);
  }

  View view() {
    return view.parse();
  }

  ValueWriter<InternalRow> encoder(View parsed) {
    return new StructEncoder(Slot.root(parsed.columns()), data, ordinals)::writeFields;
  }

  /** Null if the rows need none. */
  @Nullable UnsafeProjection newCast() {
    return casts.isEmpty() ? null : projection(casts);
  }

  /** From a cast row to its partition columns. Null if there are none. */
  @Nullable UnsafeProjection newKey() {
    return keys.isEmpty() ? null : projection(keys);
  }

  List<String> partitionOf(InternalRow key) {
    return keyTexts.stream().map(text -> nameOf(text.eval(key))).toList();
  }

  /** As a partition's name has a value's text. */
  static String nameOf(@Nullable Object text) {
    return (text == null || text.toString().isEmpty())
        ? ExternalCatalogUtils.DEFAULT_PARTITION_NAME()
        : text.toString();
  }

  private static Expression at(int ordinal, StructField column) {
    return new BoundReference(ordinal, column.dataType(), true);
  }

  private static UnsafeProjection projection(List<Expression> columns) {
    return (UnsafeProjection)
        Scala.call(UnsafeProjection$.MODULE$, "createObject", Scala.seq(columns));
  }
}
