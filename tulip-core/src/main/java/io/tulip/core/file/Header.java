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
import java.util.Objects;

/**
 * What a file says of its writer.
 *
 * @param software the name and version of what wrote the file
 * @param writer the newest version of its history, or its column list if it had none
 */
@Internal
public record Header(String software, View writer) {
  private static final int BY_NAME = 1;
  // Small files are many, and most of each is the same history.
  private static final Memo<String, View> VIEWS = new Memo<>(text -> View.of(History.parse(text)));

  static Header of(View writer) {
    String version = Header.class.getPackage().getImplementationVersion();
    return new Header("tulip-java " + Objects.requireNonNullElse(version, "dev"), writer);
  }

  static Header read(Cursor in) {
    String software = new String(in.readBinary(), UTF_8);
    boolean byName = in.readCount(BY_NAME) == BY_NAME;
    try (Inflater inflater = new Inflater()) {
      Inflater.Section text = inflater.readSection(in, Limits.MAX_HISTORY_BYTES);
      in.requireEnd();
      View view = VIEWS.apply(new String(text.array, text.offset, text.length, UTF_8));
      return new Header(
          software, byName ? View.byName(view.history().name(), view.columns()) : view);
    }
  }

  void write(WireBuffer out) {
    byte[] text = writer.history().toString().getBytes(UTF_8);

    out.writeBinary(software.getBytes(UTF_8));
    out.writeVarint(writer.isByName() ? BY_NAME : 0);
    try (Deflater deflater = new Deflater()) {
      deflater.writeSection(text, text.length, out);
    }
  }
}
