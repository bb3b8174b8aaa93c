package io.tulip.core.compact;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.TulipException;
import io.tulip.core.storage.FileStamp;
import io.tulip.core.storage.ReadablePlace;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * What a {@link Swap} replaces.
 *
 * @param merged the merged file as it was written
 * @param inherited the entries of the inputs' own receipts
 * @param home on an object store, the path that the merged file was made for; otherwise empty
 */
public record Manifest(
    FileStamp merged, List<Replaced> inputs, List<FileStamp> inherited, String home) {
  private static final String FIRST_LINE =
      "A compaction is under way here. If it was killed, `tulip compact` finishes or undoes it.";
  private static final String HOME = "in ";
  private static final String LAST_LINE = "end";

  /** An input, with the CRC32C of all its bytes. */
  public record Replaced(FileStamp stamp, long checksum) {}

  /** Empty if the swap is over. */
  public static Optional<Manifest> of(Swap swap, ReadablePlace directory) throws IOException {
    try {
      return directory
          .child(swap.manifestName())
          .readText()
          .map(text -> parse(text.lines().toList()));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new TulipException("this list of the files that a compaction replaces is damaged", e)
          .withRemedy("Copy the directory again from where it was whole")
          .in(directory.child(swap.manifestName()).toString());
    }
  }

  /** The CRC32C of all of a file's bytes. */
  public static long checksum(ReadablePlace file) throws IOException {
    try (var in = new CheckedInputStream(file.read(), new CRC32C())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    }
  }

  public String text() {
    var text = new StringBuilder(FIRST_LINE + "\n" + merged.line() + "\n");
    inputs.forEach(input -> text.append(input.checksum + " " + input.stamp.line() + "\n"));
    inherited.forEach(entry -> text.append("- " + entry.line() + "\n"));
    if (!home.isEmpty()) {
      text.append(HOME + URLEncoder.encode(home, UTF_8) + "\n");
    }
    return text + LAST_LINE + "\n";
  }

  public Receipt receipt() {
    List<FileStamp> entries = new ArrayList<>(inherited);
    inputs.forEach(input -> entries.add(input.stamp));
    return new Receipt(entries);
  }

  /**
   * Whether the file that now has an input's name is another, which the swap does not replace.
   * Dates tell that best, since a later insert may have the very same bytes. But a copy of the
   * directory has new dates, as the merged file's shows, and then the bytes must do.
   */
  public boolean isAnotherFile(Replaced input, FileStamp now, ReadablePlace directory)
      throws IOException {
    if (now.equals(input.stamp)
        || (Receipt.isNeverReused(now.name()) && now.length() == input.stamp.length())) {
      return false;
    }
    // An object store's rename gives the merged file a new date in any case.
    boolean isCopy =
        home.isEmpty()
            ? directory
                .child(merged.name())
                .stamp()
                .filter(file -> !file.equals(merged))
                .isPresent()
            : !home.equals(directory.child(merged.name()).toString());
    if (!isCopy || now.length() != input.stamp.length()) {
      return true;
    }
    try {
      return checksum(directory.child(now.name())) != input.checksum;
    } catch (FileNotFoundException e) {
      if (directory.has(now.name())) {
        throw e;
      }
      return false;
    }
  }

  private static Manifest parse(List<String> lines) {
    if (!lines.get(lines.size() - 1).equals(LAST_LINE)) {
      throw new IllegalArgumentException("it is cut");
    }
    List<Replaced> inputs = new ArrayList<>();
    List<FileStamp> inherited = new ArrayList<>();
    String home = "";
    for (String line : lines.subList(2, lines.size() - 1)) {
      if (line.startsWith(HOME)) {
        home = URLDecoder.decode(line.substring(HOME.length()), UTF_8);
        continue;
      }
      String[] parts = line.split(" ", 2);
      FileStamp stamp = FileStamp.parse(parts[1]);
      if (parts[0].equals("-")) {
        inherited.add(stamp);
      } else {
        inputs.add(new Replaced(stamp, Long.parseLong(parts[0])));
      }
    }
    return new Manifest(FileStamp.parse(lines.get(1)), inputs, inherited, home);
  }
}
