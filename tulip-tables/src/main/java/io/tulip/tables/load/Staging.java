package io.tulip.tables.load;

import static java.util.Objects.requireNonNull;

import io.tulip.core.TulipException;
import io.tulip.core.wire.WireBuffer;
import io.tulip.ingest.convert.BlockWriters;
import io.tulip.ingest.convert.Destination;
import io.tulip.ingest.convert.EncodedRows;
import io.tulip.ingest.records.InputFile;
import io.tulip.ingest.work.WorkDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Holds a run's files on local disk, one for each input and partition, until all is known to be
 * good.
 */
final class Staging implements Destination {
  private static final int MAX_PARTITIONS = 1_000;
  private static final int FINGERPRINT_BYTES = 16;

  private final WorkDirectory work;
  private final BlockWriters writers;
  private final List<String> fixedPartition;
  private final Supplier<@Nullable Function<WireBuffer, List<String>>> routers;
  private final Map<List<String>, Open> open = new LinkedHashMap<>();
  private final Map<String, Integer> copies = new HashMap<>();
  private final Map<List<String>, List<StagedFile>> staged = new LinkedHashMap<>();

  private record Open(Path path, BlockWriters.Output output) {}

  Staging(
      WorkDirectory work,
      BlockWriters writers,
      List<String> fixedPartition,
      Supplier<@Nullable Function<WireBuffer, List<String>>> routers) {
    this.work = work;
    this.writers = writers;
    this.fixedPartition = fixedPartition;
    this.routers = routers;
  }

  Map<List<String>, List<StagedFile>> byPartition() {
    return staged;
  }

  @Override
  public @Nullable Function<WireBuffer, List<String>> newRouter() {
    return routers.get();
  }

  @Override
  public MessageDigest newDigest() {
    return DigestUtils.getSha256Digest();
  }

  @Override
  public void add(List<String> routed, EncodedRows rows) throws IOException {
    List<String> partition = routed.isEmpty() ? fixedPartition : routed;
    Open file = open.get(partition);
    if (file == null) {
      if (open.size() == MAX_PARTITIONS) {
        throw new TulipException(
            "one input has rows for more than "
                + MAX_PARTITIONS
                + " partitions; take them from a field with fewer values");
      }
      Path path = work.newFile();
      file = new Open(path, writers.open(Files.newOutputStream(path)));
      open.put(partition, file);
    }
    file.output.add(rows);
  }

  @Override
  public void endInput(InputFile input, @Nullable MessageDigest content) throws IOException {
    String hash = HexFormat.of().formatHex(requireNonNull(content).digest(), 0, FINGERPRINT_BYTES);
    // Two hosts may well log the same lines.
    int copy = copies.merge(hash, 1, Integer::sum);
    String fingerprint = copy == 1 ? hash : hash + "." + copy;
    for (Map.Entry<List<String>, Open> entry : open.entrySet()) {
      Open file = entry.getValue();
      file.output.finish();
      staged
          .computeIfAbsent(entry.getKey(), unused -> new ArrayList<>())
          .add(new StagedFile(input.name(), fingerprint, file.output.rows(), file.path));
    }
    open.clear();
  }
}
