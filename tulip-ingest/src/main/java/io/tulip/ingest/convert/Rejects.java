package io.tulip.ingest.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.tulip.core.storage.Draft;
import io.tulip.core.storage.Place;
import io.tulip.core.text.Amounts;
import io.tulip.ingest.records.BadRecord;
import io.tulip.ingest.work.Receiver;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What becomes of bad records: the first ends the run, or all go to a file, as lines of JSON. */
public final class Rejects implements Receiver<BadRecord>, Closeable {
  private final @Nullable Place file;
  private final @Nullable Draft draft;
  private final JsonGenerator json;
  private long count;

  public Rejects(@Nullable Place file) throws IOException {
    this(file, file == null ? null : new Draft(file));
  }

  /** For one of many files in a directory, which is therefore not searched for old drafts. */
  public static Rejects amongOthers(@Nullable Place file) throws IOException {
    return new Rejects(file, file == null ? null : Draft.leavingOthers(file));
  }

  private Rejects(@Nullable Place file, @Nullable Draft draft) throws IOException {
    this.file = file;
    this.draft = draft;
    json =
        new JsonFactory()
            .createGenerator(draft == null ? OutputStream.nullOutputStream() : draft.out())
            .setRootValueSeparator(null);
  }

  /**
   * Starts with what the file has. For a run that will not meet earlier runs' bad records again.
   */
  public void keepEarlier() throws IOException {
    if (file != null && draft != null && file.exists()) {
      try (InputStream earlier = file.read()) {
        earlier.transferTo(draft.out());
      }
    }
  }

  public boolean keepsRecords() {
    return draft != null;
  }

  public long count() {
    return count;
  }

  /** For a first pass, whose bad records the second will meet again. */
  public void foresee(BadRecord record) {
    if (!keepsRecords()) {
      throw record.toFailure();
    }
  }

  @Override
  public void accept(BadRecord record) throws IOException {
    foresee(record);
    count++;
    json.writeStartObject();
    json.writeStringField("file", record.file());
    json.writeNumberField("line", record.line());
    json.writeStringField("field", record.field().isEmpty() ? null : record.field());
    json.writeStringField("reason", record.reason());
    try {
      json.writeStringField(
          "record", UTF_8.newDecoder().decode(record.content().duplicate()).toString());
    } catch (CharacterCodingException e) {
      json.writeBinaryField("record_base64", record.content().array());
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  /** Makes the file visible, and returns what to tell the user. */
  public List<String> publish() throws IOException {
    if (draft == null) {
      return List.of();
    }
    json.flush();
    draft.publish();
    return List.of(
        "Rejected " + Amounts.count(count, "record") + (count == 0 ? "" : ", kept in " + file));
  }

  @Override
  public void close() throws IOException {
    if (draft != null) {
      draft.close();
    }
  }
}
