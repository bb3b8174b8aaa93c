package io.tulip.udf;

import io.tulip.core.TulipException;
import io.tulip.core.row.Trailer;
import io.tulip.core.schema.ScalarType;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;

/** Tells whether the other functions would accept a bare row. */
@Description(
    name = "tulip_valid",
    value =
        "_FUNC_(row[, history]) - Returns whether a Tulip row is well formed and matches its checksum",
    extended =
        """
        With a history, it returns whether from_tulip would read the row.
          > SELECT _FUNC_(unhex('151400')), _FUNC_(unhex('1514'));
          true  false""")
public final class TulipValid extends TulipFunction {
  @Override
  Call prepare(Arguments arguments) {
    arguments.require(1, 2, "a row and perhaps a history");
    Trailer trailer = new Trailer();
    Consumer<BytesWritable> check =
        arguments.count() == 1
            ? row -> BareRowReader.verify(row, trailer)
            : new BareRowReader(arguments.history())::decode;
    return Call.returning(
        ScalarType.of(ScalarType.Kind.BOOLEAN),
        arguments.onRow(row -> new BooleanWritable(passes(check, row))));
  }

  private static boolean passes(Consumer<BytesWritable> check, BytesWritable row) {
    try {
      check.accept(row);
      return true;
    } catch (TulipException refused) {
      return false;
    }
  }
}
