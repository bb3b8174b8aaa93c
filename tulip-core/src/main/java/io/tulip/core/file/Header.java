package io.tulip.core.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tulip.core.Internal;
import io.tulip.core.Limits;
import io.tulip.core.Memo;
import io.tulip.core.encoding.Deflater;
import io.tulip.core.encoding.Inflater;
import io.tulip.core.schema.History;
import io.tulip.core.schema.View;
import io.tulip.core.wire.Cursor;
import io.tulip.core.wire.WireBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * What a file says of its writer.
 *
 * @param software the name and version of what wrote the file
 * @param writer the newest version of its history, or its column list if it had none
 * @param options of these, a file keeps the level, the index columns and the order
 */
@Internal
public record Header(String software, View writer, WriteOptions options) {
  private static final int HISTORY = 1;
  private static final int SOFTWARE = 2;
  private static final int OPTIONS = 4;
  private static final int BY_NAME = 1;
  // Small files are many, and most of each is the same history.
  private static final Memo<String, View> VIEWS = new Memo<>(text -> View.of(History.parse(text)));

  static Header of(View writer, WriteOptions options) {
    String version = Header.class.getPackage().getImplementationVersion();
    String software = "tulip-java " + Objects.requireNonNullElse(version, "dev");
    // An object store tells a file from an older one of the same name only by its bytes.
    String id = options.stripes() ? " (file " + UUID.randomUUID() + ")" : "";
    return new Header(software + id, writer, options);
  }

  static Header read(Format format, Cursor in) {
    if (format == Format.ONE) {
      return readFormatOne(in);
    }
    Sections sections = new Sections(in, HISTORY, SOFTWARE, OPTIONS);
    Cursor history = sections.require(HISTORY);
    boolean byName = history.readCount(BY_NAME) == BY_NAME;
    return new Header(
        sections.find(SOFTWARE).map(Header::readText).orElse("an unknown writer"),
        viewOf(readText(history), byName),
        sections.find(OPTIONS).map(Header::readOptions).orElse(WriteOptions.DEFAULT));
  }

  void write(WireBuffer out) {
    WireBuffer content = new WireBuffer();
    content.writeVarint(writer.isByName() ? BY_NAME : 0);
    writeText(writer.history().toString(), content);
    try (Deflater deflater = new Deflater(1)) {
      Sections.write(HISTORY, content, deflater, out);
    }
    content.clear();
    writeText(software, content);
    Sections.write(SOFTWARE, content, null, out);
    if (!options
        .withStripes(false)
        .withBlockRows(Limits.MAX_BLOCK_ROWS)
        .equals(WriteOptions.DEFAULT)) {
      content.clear();
      content.writeVarint(options.level());
      writeText(options.indexColumns(), content);
      options.sortedBy().forEach(column -> writeText(column, content));
      Sections.write(OPTIONS, content, null, out);
    }
  }

  private static WriteOptions readOptions(Cursor in) {
    WriteOptions options =
        WriteOptions.DEFAULT
            .withLevel(in.readCount(WriteOptions.MAX_LEVEL))
            .withIndexColumns(readText(in));
    List<String> sortedBy = new ArrayList<>();
    while (in.remaining() > 0) {
      if (sortedBy.size() == Limits.MAX_PATHS) {
        throw in.malformed("it is sorted by more columns than a history can have");
      }
      sortedBy.add(readText(in));
    }
    return options.withSortedBy(sortedBy);
  }

  private static Header readFormatOne(Cursor in) {
    String software = readText(in);
    boolean byName = in.readCount(BY_NAME) == BY_NAME;
    try (Inflater inflater = new Inflater()) {
      Inflater.Section text = inflater.readSection(in, Limits.MAX_HISTORY_BYTES);
      in.requireEnd();
      View view = viewOf(new String(text.array, text.offset, text.length, UTF_8), byName);
      return new Header(software, view, WriteOptions.DEFAULT);
    }
  }

  private static View viewOf(String history, boolean byName) {
    View view = VIEWS.apply(history);
    return byName ? View.byName(view.history().name(), view.columns()) : view;
  }

  private static String readText(Cursor in) {
    return new String(in.readBinary(), UTF_8);
  }

  private static void writeText(String text, WireBuffer out) {
    out.writeBinary(text.getBytes(UTF_8));
  }
}
