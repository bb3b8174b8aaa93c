package io.tulip.benchmarks.data;

import io.tulip.core.file.BlockEntry;
import io.tulip.core.file.RowReader;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.History;
import io.tulip.core.schema.PropertyForm;
import io.tulip.core.storage.Place;
import io.tulip.core.wire.WireBuffer;
import io.tulip.serde.TulipSerDe;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.io.BytesWritable;

/** Anybody's own data, as {@code tulip convert} wrote it. */
record SavedFile(String id) implements DataSet {
  static final String SUFFIX = ".tulip";

  @Override
  public String name() {
    return new File(id).getName().replace(SUFFIX, "").replaceAll("\\W", "_");
  }

  @Override
  public History history() {
    try (TulipFile file = open()) {
      return file.header().orElseThrow().writer().history();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public int maxRows() {
    try (TulipFile file = open()) {
      return file.blocks().stream().mapToInt(BlockEntry::rows).reduce(0, Math::addExact);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<String> twoColumns() {
    List<String> names = type().getAllStructFieldNames();
    return Stream.of(names.get(0), names.get(names.size() / 2)).distinct().toList();
  }

  @Override
  public Stream<Object> stream(int count) {
    Properties table = new Properties();
    table.putAll(PropertyForm.write(history()));
    List<Object> rows = new ArrayList<>();
    WireBuffer row = WireBuffer.forRow();
    try (RowReader reader = new RowReader(open())) {
      TulipSerDe serDe = new TulipSerDe();
      serDe.initialize(null, table, null);
      while (rows.size() < count && reader.next(row)) {
        Object reused = serDe.deserialize(new BytesWritable(row.toByteArray()));
        rows.add(ObjectInspectorUtils.copyToStandardObject(reused, serDe.getObjectInspector()));
      }
    } catch (IOException | SerDeException e) {
      throw new IllegalStateException("cannot read " + id, e);
    }
    return rows.stream();
  }

  private TulipFile open() throws IOException {
    return TulipFile.open(Place.local(Path.of(id)));
  }
}
