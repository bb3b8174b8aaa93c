package io.tulip.serde.metastore;

import io.tulip.core.TulipException;
import io.tulip.hadoop.HistoryNotes;
import io.tulip.serde.table.TableProperties;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.common.HiveStatsUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.MoveTask;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.HiveOperation;
import org.apache.hadoop.hive.ql.plan.LoadTableDesc;
import org.apache.hadoop.hive.ql.plan.MoveWork;

/**
 * The step that moves a statement's files into a table, with a check before it. Only then are the
 * dynamic partitions known, and nothing in the table has changed yet.
 */
public final class CheckedMove extends MoveWork {
  private static final long serialVersionUID = 1;
  private static final Set<HiveOperation> BRING_OWN_FILES =
      Set.of(HiveOperation.LOAD, HiveOperation.IMPORT);

  private final transient HiveConf conf;
  private final boolean bringsOwnFiles;

  private CheckedMove(MoveWork plain, boolean bringsOwnFiles, HiveConf conf) {
    super(plain);
    this.bringsOwnFiles = bringsOwnFiles;
    this.conf = conf;
  }

  public static void installIn(QueryPlan plan, HiveConf conf) {
    if (plan.getOperation() == HiveOperation.REPLLOAD) {
      return;
    }
    boolean bringsOwnFiles =
        plan.getOperation() != null && BRING_OWN_FILES.contains(plan.getOperation());
    Deque<Task<?>> left = new ArrayDeque<>(plan.getRootTasks());
    Set<Task<?>> seen = new HashSet<>();
    while (!left.isEmpty()) {
      Task<?> task = left.pop();
      if (!seen.add(task)) {
        continue;
      }
      // A copy of the work would lose these flags, and such a move fills a new table or a replica.
      if (task instanceof MoveTask move
          && (bringsOwnFiles || move.getWork().getLoadTableWork() != null)
          && !move.getWork().isCTAS()
          && !move.getWork().getIsInReplicationScope()) {
        move.setWork(new CheckedMove(move.getWork(), bringsOwnFiles, conf));
      }
      left.addAll(Objects.requireNonNullElse(task.getDependentTasks(), List.of()));
    }
  }

  /** Hive asks this just before it moves the files. */
  @Override
  public boolean getCheckFileFormat() {
    try {
      check(getLoadTableWork(), Hive.get(conf));
    } catch (HiveException | IOException e) {
      throw new TulipException("cannot check the files that are to be loaded: " + e, e);
    }
    return super.getCheckFileFormat();
  }

  private void check(LoadTableDesc load, Hive hive) throws HiveException, IOException {
    Table table = hive.getTable(load.getTable().getTableName());
    StoredTable stored = new StoredTable(table.getTTable());
    boolean isTulip = StoredTable.isTulip(table.getSd());
    for (Partition partition : existingTargets(load, table, hive)) {
      boolean partitionIsTulip = StoredTable.isTulip(partition.getTPartition().getSd());
      if (partitionIsTulip != isTulip && !converts(load)) {
        throw stored
            .refusal(
                "partition %s is in another format than the table, and these files would make it unreadable. Nothing was changed"
                    .formatted(partition.getName()))
            .withRemedy(StoredTable.CONVERT_PARTITION);
      }
    }
    if (isTulip && bringsOwnFiles) {
      new IncomingFiles(stored, conf).requireFit(load.getSourcePath());
    } else if (isTulip && stored.history().isEmpty()) {
      new HistoryNotes(stored.location(), conf)
          .requireFollowedBy(new TableProperties(load.getTable().getProperties()).view());
    }
  }

  /** Only the overwrite of a partition that the statement names gives it the table's format. */
  private static boolean converts(LoadTableDesc load) {
    return load.getLoadFileType() == LoadTableDesc.LoadFileType.REPLACE_ALL
        && load.getDPCtx() == null;
  }

  private List<Partition> existingTargets(LoadTableDesc load, Table table, Hive hive)
      throws HiveException, IOException {
    if (!table.isPartitioned()) {
      return List.of();
    }
    List<Map<String, String>> specs = new ArrayList<>();
    if (load.getDPCtx() == null) {
      specs.add(load.getPartitionSpec());
    } else {
      Path source = load.getSourcePath();
      int depth = load.getDPCtx().getNumDPCols();
      for (FileStatus leaf :
          HiveStatsUtils.getFileStatusRecurse(source, depth, source.getFileSystem(conf))) {
        Map<String, String> spec = new LinkedHashMap<>(load.getPartitionSpec());
        Warehouse.makeSpecFromName(spec, leaf.getPath(), null);
        specs.add(spec);
      }
    }
    List<String> names = new ArrayList<>();
    for (Map<String, String> spec : specs) {
      List<String> keys = table.getPartColNames();
      names.add(FileUtils.makePartName(keys, keys.stream().map(spec::get).toList()));
    }
    return hive.getPartitionsByNames(table, names);
  }
}
