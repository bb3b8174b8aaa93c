package io.tulip.spark.scan;

import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.Divergence;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.spark.interop.Scala;
import io.tulip.spark.source.SchemaMemory;
import java.io.IOException;
import java.io.Serializable;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;

/** Decides file by file whether a {@linkplain SchemaMemory remembered} history applies. */
public final class SplitSorter extends AbstractFunction1<PartitionedFile, Iterator<InternalRow>>
    implements Serializable {
  private static final long serialVersionUID = 1;

  private final SplitOpener byHistory;
  private final SplitOpener byName;
  private final Set<String> inferredFrom;

  public SplitSorter(SplitOpener byHistory, SplitOpener byName, Set<String> inferredFrom) {
    this.byHistory = byHistory;
    this.byName = byName;
    this.inferredFrom = inferredFrom;
  }

  @Override
  public Iterator<InternalRow> apply(PartitionedFile split) {
    boolean applies =
        inferredFrom.contains(SchemaMemory.tableDirectory(split.toPath())) || sharesHistory(split);
    return (applies ? byHistory : byName).apply(split);
  }

  private boolean sharesHistory(PartitionedFile split) {
    History remembered = byHistory.view().history();
    try (TulipFile file = byHistory.openFile(split)) {
      View writer = file.header().map(header -> header.writer()).orElse(null);
      return writer != null
          && !writer.isByName()
          && Divergence.find("the file", writer.history(), "the schema", remembered).isEmpty();
    } catch (IOException e) {
      throw Scala.rethrow(e);
    }
  }
}
