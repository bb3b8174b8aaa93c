package io.tulip.core.file;

import static java.util.Objects.requireNonNull;

import io.tulip.core.Internal;
import io.tulip.core.schema.Field;
import io.tulip.core.schema.ScalarType;
import io.tulip.core.schema.StructType;
import io.tulip.core.schema.View;
import io.tulip.core.vector.NestedVector;
import io.tulip.core.vector.ScalarVector;
import io.tulip.core.vector.StructVector;
import io.tulip.core.vector.Vector;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a query wants that only counts, and asks for least and greatest values. A time's extremes
 * are right to the microsecond.
 *
 * @param counted the fields whose values are counted; the empty path stands for the rows
 * @param ranged the fields whose extremes are wanted
 */
@Internal
public record Summary(List<List<String>> counted, List<List<String>> ranged)
    implements Serializable {
  /** The name of the column whose sum is one of the counts. */
  public static String countName(int index) {
    return "__tulip_count_" + index;
  }

  /** The view's columns, and then one for each count. */
  public StructType columns(View view) {
    List<Field> fields = new ArrayList<>(view.columns().fields());
    for (int i = 0; i < counted.size(); i++) {
      fields.add(Field.of(0, countName(i), ScalarType.BIGINT));
    }
    return new StructType(fields);
  }

  /**
   * Rows of {@link #columns} that give the same answers as the file's own. Two rows stand for all
   * the blocks whose directories tell enough, and the other blocks are read. Takes over the file.
   */
  public BatchSource open(TulipFile file, Scan.Request request, View view) throws IOException {
    List<BlockEntry> entries = request.blocksOf(file);
    BlockTotals totals = new BlockTotals(this, view);
    // Every query must leave out the same damaged rows, and only reading finds them.
    List<BlockEntry> toRead = request.skipCorrupt() ? entries : totals.add(entries, file);
    Set<BlockEntry> read = Set.copyOf(toRead);
    for (BlockEntry entry : entries) {
      if (!read.contains(entry)) {
        request.skipped().block(entry.end() - entry.offset());
      }
    }
    Scan scan = new Scan(file, request, toRead, false);
    scan.bind(view);
    return new Rows(scan, view.columns(), totals);
  }

  /** The rows that are read, and then the two for the totals. */
  private static final class Rows implements BatchSource {
    private final Scan scan;
    private final List<BoundField> counted;
    private final NestedVector batch;
    private final ScalarVector[] counts;
    private @Nullable BlockTotals totals;
    private @Nullable StructVector values;

    Rows(Scan scan, StructType columns, BlockTotals totals) {
      this.scan = scan;
      counted = totals.counted();
      this.totals = totals;
      int own = columns.fields().size();
      batch =
          NestedVector.of(
              false, own + counted.size(), column -> requireNonNull(values).child(column));
      counts =
          Stream.generate(ScalarVector::new).limit(counted.size()).toArray(ScalarVector[]::new);
      IntStream.range(0, counts.length).forEach(i -> batch.pin(own + i, counts[i]));
    }

    @Override
    public int next() throws IOException {
      if (scan.next() > 0) {
        show(scan.batch());
        for (int i = 0; i < counts.length; i++) {
          Vector field = counted.get(i).in(scan.batch());
          counts[i].values[0] =
              field.mayHaveNulls
                  ? IntStream.range(0, field.size).filter(row -> !field.nulls[row]).count()
                  : field.size;
        }
      } else if (totals != null && !totals.isEmpty()) {
        show(totals.extremes());
        for (int i = 0; i < counts.length; i++) {
          counts[i].values[0] = totals.count(i);
        }
        totals = null;
      } else {
        return 0;
      }
      return batch.size;
    }

    @Override
    public StructVector batch() {
      return (StructVector) batch;
    }

    @Override
    public void close() throws IOException {
      scan.close();
    }

    /** A batch's counts are all in its first row, and the others stay 0. */
    private void show(StructVector rows) {
      values = rows;
      batch.resize(rows.size);
      batch.unload();
      Stream.of(counts).forEach(count -> count.resize(rows.size));
    }
  }
}
