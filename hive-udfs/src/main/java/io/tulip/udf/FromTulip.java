package io.tulip.udf;

import io.tulip.core.schema.History;
import io.tulip.serde.row.HiveValue;
import org.apache.hadoop.hive.ql.exec.Description;

/** Decodes a bare row as a struct. */
@Description(
    name = "from_tulip",
    value =
        "_FUNC_(row, history) - Returns a Tulip row as a struct of the history's newest version",
    extended =
        """
        The row may be of any version. A damaged one is an error; tulip_valid tells them apart.
          > SELECT _FUNC_(unhex('151400'), 't v1 { 1: n int }').n;
          10""")
public final class FromTulip extends TulipFunction {
  @Override
  Call prepare(Arguments arguments) {
    arguments.require(2, 2, "a row and a history");
    History history = arguments.history();
    BareRowReader rows = new BareRowReader(history);
    HiveValue struct = HiveValue.of(history.columns());
    return Call.returning(
        history.columns(), arguments.onRow(row -> struct.read(rows.decode(row), 0)));
  }
}
