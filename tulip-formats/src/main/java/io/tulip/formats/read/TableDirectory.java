package io.tulip.formats.read;

import io.tulip.core.TulipException;
import io.tulip.core.storage.Place;
import io.tulip.hadoop.NewestViews;
import io.tulip.ingest.records.InputFile;
import io.tulip.tables.catalog.PartitionNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the layout of a directory of Parquet or ORC files says of their rows. */
public final class TableDirectory {
  private static final Pattern PARTITION = Pattern.compile("/([^/=]+)=([^/]*)(?=/)");
  private static final Pattern IN_TRANSACTION =
      Pattern.compile("(^|/)(base|(delete_)?delta_\\d{7,})_\\d{7,}(_v?\\d+)*/[^/.]+$");

  private TableDirectory() {}

  /**
   * The inputs for some files under a place, with the partitions that lie between the two.
   *
   * @param isOneOfSeveral whether other places are given too, as by {@code sales/*}. The partitions
   *     that the place itself is in then count as well
   */
  public static List<InputFile> inputs(Place given, List<Place> files, boolean isOneOfSeveral)
      throws IOException {
    Set<Place> tables = new LinkedHashSet<>(given.isDirectory() ? List.of(given) : List.of());
    Set<String> seen = new HashSet<>();
    for (Place file : files) {
      if (file.name().matches("(?s).*\\.(parquet|orc)") && seen.add(file.sibling(".").toString())) {
        Place table = NewestViews.tableOf(file.parent().orElseThrow());
        tables.add(table);
        table.parent().filter(above -> table.name().equals("data")).ifPresent(tables::add);
      }
    }
    for (Place table : tables) {
      if (keepsOldVersions(table)) {
        throw notAllCurrent("a Delta, Hudi or Iceberg table").in(table.toString());
      }
    }
    // A listing may spell the directory otherwise than the user did.
    List<Place> entries = given.isDirectory() ? given.list() : List.of();
    int root = entries.isEmpty() ? -1 : entries.get(0).toString().lastIndexOf('/');
    List<InputFile> inputs = new ArrayList<>();
    for (Place file : files) {
      if (IN_TRANSACTION.matcher(file.toString()).find()) {
        throw transactional().in(file.toString());
      }
      String below = root < 0 ? "" : file.toString().substring(root);
      InputFile input = InputFile.of(file);
      String around = isOneOfSeveral ? input.partitionPath() : "";
      inputs.add(input.inPartition(partition(around.length() > below.length() ? around : below)));
    }
    return inputs;
  }

  static TulipException transactional() {
    return notAllCurrent("part of a transactional Hive table");
  }

  private static TulipException notAllCurrent(String what) {
    return new TulipException(
            "this is %s, and only its engine knows which of its rows are current".formatted(what))
        .withRemedy("Have that engine copy the rows to a plain table");
  }

  private static boolean keepsOldVersions(Place directory) throws IOException {
    Place metadata = directory.child("metadata");
    return directory.child("_delta_log").exists()
        || directory.child(".hoodie").exists()
        || (metadata.isDirectory()
            && metadata.list().stream().anyMatch(file -> file.name().endsWith(".metadata.json")));
  }

  private static Map<String, String> partition(String path) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Matcher found = PARTITION.matcher(path); found.find(); ) {
      String value = PartitionNames.decode(found.group(2));
      values.put(
          PartitionNames.decode(found.group(1)), value.equals(PartitionNames.NULL) ? "" : value);
    }
    return values;
  }
}
