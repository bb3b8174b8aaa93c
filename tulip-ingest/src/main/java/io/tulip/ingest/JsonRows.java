package io.tulip.ingest;

import io.tulip.core.schema.Evolution;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.ingest.convert.BatchEncoder;
import io.tulip.ingest.infer.SchemaInference;
import io.tulip.ingest.records.BadRecord;
import io.tulip.ingest.records.InputFile;
import io.tulip.ingest.records.Inputs;
import io.tulip.ingest.records.Pass;
import io.tulip.ingest.records.ReadOptions;
import io.tulip.ingest.work.Progress;
import io.tulip.ingest.work.Workers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * JSON objects as Tulip rows, under the schema that their values call for. The objects may be one a
 * line, spread over lines, or in one array. The rules of inference are those of {@code tulip
 * convert}.
 *
 * @param history the first version of a new schema
 * @param rows a bare row for each object, in order
 */
public record JsonRows(History history, List<byte[]> rows) {
  /**
   * Infers a schema from every value, and encodes the objects under it.
   *
   * @param name the schema's
   * @param json in UTF-8
   * @throws io.tulip.core.TulipException for the first bad record, with its line and field
   */
  public static JsonRows infer(String name, byte[] json) {
    var input = new InputFile(name + ".json", json.length, () -> new ByteArrayInputStream(json));
    Inputs inputs = new Inputs(List.of(input), ReadOptions.DEFAULTS, note -> {});
    try (Workers alone = new Workers(1);
        Pass pass = new Pass(inputs, alone, Progress.HIDDEN, "")) {
      var inference = SchemaInference.of(inputs, alone, Progress.HIDDEN, JsonRows::refuse);
      History history = Evolution.start(inference.schema(name));
      BatchEncoder encoder = new BatchEncoder(View.of(history), inference.conventions());
      List<byte[]> rows = new ArrayList<>();
      pass.readAll(
          records -> {
            encoder.toBareRows(records, row -> rows.add(row.toByteArray()));
            return records.bad();
          },
          bad -> bad.forEach(JsonRows::refuse));
      return new JsonRows(history, rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void refuse(BadRecord record) {
    throw record.toFailure();
  }
}
