package io.tulip.udf;

import io.tulip.core.json.JsonValues;
import io.tulip.core.schema.History;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.wire.Wire;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.io.Text;

/** Shows a bare row as JSON. */
@Description(
    name = "tulip_json",
    value = "_FUNC_(row[, history]) - Returns a Tulip row as JSON",
    extended =
        """
        Without a history the keys are field IDs, and the values are as they are on the wire.
          > SELECT _FUNC_(unhex('151400')), _FUNC_(unhex('151400'), 't v1 { 1: n int }');
          {"1":10}  {"n":10}""")
public final class TulipJson extends TulipFunction {
  @Override
  Call prepare(Arguments arguments) {
    arguments.require(1, 2, "a row and perhaps a history");
    if (arguments.count() == 1) {
      return Call.returning(
          ScalarType.STRING,
          arguments.onRow(row -> new Text(WireJson.text(Wire.STRUCT, WireJson.open(row)))));
    }
    History history = arguments.history();
    BareRowReader rows = new BareRowReader(history);
    JsonValues json = new JsonValues(history.columns().fields(), new JsonValues.Style(true, false));
    return Call.returning(
        ScalarType.STRING, arguments.onRow(row -> new Text(json.toText(rows.decode(row), 0))));
  }
}
