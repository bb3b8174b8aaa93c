package io.tulip.ingest.records;

import io.tulip.core.TulipException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.ProxyInputStream;

/** Undoes the compression that an input's first bytes tell of. */
public final class Decompression {
  static final int MEMORY_KIB =
      (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() >> 11);

  private static final Pattern SUFFIX =
      Pattern.compile("(?i)\\.(gz|zst|zstd|bz2|xz|lz4|sz|snappy)$");

  // The library knows more, some by signatures that text can have too.
  private static final Map<String, String> NAMES =
      Map.of(
          CompressorStreamFactory.GZIP, "gzip",
          CompressorStreamFactory.ZSTANDARD, "zstd",
          CompressorStreamFactory.BZIP2, "bzip2",
          CompressorStreamFactory.XZ, "xz",
          CompressorStreamFactory.LZ4_FRAMED, "lz4",
          CompressorStreamFactory.SNAPPY_FRAMED, "snappy");

  private Decompression() {}

  /** A file's name before it was compressed. */
  public static String plainName(String name) {
    return SUFFIX.matcher(name).replaceFirst("");
  }

  /** Returns the stream itself if it is not compressed. It must support marks. */
  static InputStream of(String file, InputStream stored) {
    String format;
    try {
      format = CompressorStreamFactory.detect(stored);
    } catch (CompressorException none) {
      return stored;
    }
    String name = NAMES.get(format);
    if (name == null) {
      return stored;
    }
    try {
      return new ProxyInputStream(
          new CompressorStreamFactory(true, MEMORY_KIB)
              .createCompressorInputStream(format, stored)) {
        @Override
        protected void handleIOException(IOException e) {
          throw damaged(file, name, e);
        }
      };
    } catch (CompressorException e) {
      throw damaged(file, name, e);
    }
  }

  private static TulipException damaged(String file, String format, Exception cause) {
    return new TulipException("the " + format + " data is cut or damaged", cause).in(file);
  }
}
