package io.tulip.trino.metadata;

import io.trino.plugin.hive.metastore.SemiTransactionalHiveMetastore;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.connector.AggregateFunction;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.Variable;
import io.trino.spi.type.TypeUtils;
import io.tulip.core.TulipException;
import io.tulip.core.file.BlockTotals;
import io.tulip.core.file.BoundField;
import io.tulip.core.file.Summary;
import io.tulip.core.file.TulipFile;
import io.tulip.core.schema.View;
import io.tulip.core.storage.Parallel;
import io.tulip.core.vector.StructVector;
import io.tulip.trino.block.BlockMaker;
import io.tulip.trino.split.TulipSplit;
import io.tulip.trino.split.TulipSplitManager;
import io.tulip.trino.storage.ListedFile;
import io.tulip.trino.storage.TulipFiles;
import io.tulip.trino.table.Literals;
import io.tulip.trino.table.Pushdown;
import io.tulip.trino.table.TulipColumnHandle;
import io.tulip.trino.table.TulipTableHandle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Answers {@code count}, {@code min} and {@code max} from the directories of blocks. Trino takes an
 * aggregate whole or not at all, so this happens while it plans, and only if no row has to be read.
 */
final class Totals {
  // The coordinator reads these alone, where a scan has every worker.
  private static final int MAX_SPLITS = 512;

  private final SemiTransactionalHiveMetastore metastore;
  private final TulipSplitManager splits;
  private final TulipFiles files;
  // The planner asks many times.
  private final Set<Question> unanswered = ConcurrentHashMap.newKeySet();

  private record Question(TulipTableHandle table, Summary summary) {}

  /** One aggregate. The count of rows has the empty path. */
  private record Total(AggregateFunction function, List<String> path) {
    boolean isCount() {
      return function.getFunctionName().equals("count");
    }
  }

  Totals(SemiTransactionalHiveMetastore metastore, TulipSplitManager splits, TulipFiles files) {
    this.metastore = metastore;
    this.splits = splits;
    this.files = files;
  }

  /** The value of each aggregate over the whole table, unless a scan must find them. */
  Optional<List<ConnectorExpression>> of(
      List<AggregateFunction> aggregates,
      Map<String, ColumnHandle> columns,
      TulipTableHandle table,
      ConnectorSession session) {
    List<Total> wanted =
        aggregates.stream().flatMap(aggregate -> totalOf(aggregate, columns).stream()).toList();
    // Every query must leave out the same damaged rows, and only reading finds them.
    if (wanted.size() < aggregates.size()
        || !table.pushdown().equals(Pushdown.NONE)
        || table.skipsCorrupt()) {
      return Optional.empty();
    }
    var summary =
        new Summary(
            wanted.stream().filter(Total::isCount).map(Total::path).toList(),
            wanted.stream().filter(total -> !total.isCount()).map(Total::path).distinct().toList());
    var question = new Question(table, summary);
    View view = table.view();
    Optional<BlockTotals> found =
        unanswered.contains(question) ? Optional.empty() : addUp(question, view, session);
    if (found.isEmpty()) {
      unanswered.add(question);
    }
    return found.map(totals -> constantsOf(wanted, summary, totals, view));
  }

  private static Optional<Total> totalOf(
      AggregateFunction aggregate, Map<String, ColumnHandle> columns) {
    String name = aggregate.getFunctionName();
    List<ConnectorExpression> arguments = aggregate.getArguments();
    if (aggregate.isDistinct() || aggregate.getFilter().isPresent() || arguments.size() > 1) {
      return Optional.empty();
    }
    if (arguments.isEmpty()) {
      return Optional.of(new Total(aggregate, List.of())).filter(Total::isCount);
    }
    return arguments.get(0) instanceof Variable variable
            && columns.get(variable.getName()) instanceof TulipColumnHandle column
            && (name.equals("count")
                || (Set.of("min", "max").contains(name) && Literals.areOrderedAlike(column.type())))
        ? Optional.of(new Total(aggregate, column.path()))
        : Optional.empty();
  }

  private Optional<BlockTotals> addUp(Question question, View view, ConnectorSession session) {
    try {
      List<TulipSplit> some = splits.first(MAX_SPLITS + 1, question.table, metastore, session);
      if (some.size() > MAX_SPLITS) {
        return Optional.empty();
      }
      List<Optional<BlockTotals>> parts =
          Parallel.map(
              Parallel.REQUESTS,
              some.stream().map(TulipSplit::file).distinct().toList(),
              file -> read(file, question.summary, view, session));
      var all = new BlockTotals(question.summary, view);
      parts.forEach(part -> part.ifPresent(all::add));
      return parts.contains(Optional.empty()) || all.hasNanos()
          ? Optional.empty()
          : Optional.of(all);
    } catch (IOException | UncheckedIOException | TulipException | TrinoException unreadable) {
      // The scan reports it.
      return Optional.empty();
    }
  }

  private Optional<BlockTotals> read(
      ListedFile listed, Summary summary, View view, ConnectorSession session) throws IOException {
    try (TulipFile file = TulipFile.open(files.open(listed, session))) {
      var totals = new BlockTotals(summary, view);
      return totals.add(file.blocks(), file).isEmpty() ? Optional.of(totals) : Optional.empty();
    }
  }

  private static List<ConnectorExpression> constantsOf(
      List<Total> wanted, Summary summary, BlockTotals totals, View view) {
    StructVector extremes = totals.extremes();
    return wanted.stream()
        .<ConnectorExpression>map(
            total -> {
              var type = total.function.getOutputType();
              if (total.isCount()) {
                return new Constant(totals.count(summary.counted().indexOf(total.path)), type);
              }
              Block both =
                  BlockMaker.of(type).make(BoundField.of(total.path, view.columns()).in(extremes));
              int row = total.function.getFunctionName().equals("min") ? 0 : 1;
              return new Constant(TypeUtils.readNativeValue(type, both, row), type);
            })
        .toList();
  }
}
